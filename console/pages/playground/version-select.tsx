import type { VNode } from "preact";
import type { Program } from "../../../client/index.ts";
import { clip } from "../../../src/lib/text.ts";
import { api } from "../../lib/key.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Select } from "../../ui/field.tsx";

interface VersionSelectProps {
  /** Undefined while it loads, or if it does not exist. */
  program: Program | undefined;
  /** Empty for the live one. */
  value: string;
  onChange: (version: string) => void;
}

export function VersionSelect({ program, value, onChange }: VersionSelectProps): VNode {
  const { data = [] } = useLoad(
    async () => (program ? api().programs.listVersions(program.name) : []),
    [program?.name],
  );
  const listed = data
    .toSorted((a, b) => b.version - a.version)
    .map(({ version, note }) => ({ value: String(version), label: `v${version}${note ? `: ${clip(note, 50)}` : ""}` }));
  const options = [{ value: "", label: program ? `Live (v${program.live_version})` : "Live" }, ...listed];
  // A link may name any version. The menu must show what would be sent.
  if (options.every((option) => option.value !== value)) options.push({ value, label: `v${value}` });
  return <Select label="Version" value={value} onChange={onChange} options={options} />;
}
