import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Version } from "../../../client/index.ts";
import { paramOf } from "../../lib/explain-error.ts";
import { Form, Select } from "../../ui/field.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { VersionCalibration } from "./calibration.tsx";
import { changesBetween } from "./changes.ts";
import { Diff, VersionDiff } from "./diff.tsx";
import { withoutNulls } from "./edit/draft.ts";
import { Check, Grader, Settings } from "./edit/panels.tsx";
import { Roles } from "./edit/roles.tsx";
import { SaveBar } from "./edit/save-bar.tsx";
import { SettingField } from "./edit/setting-fields.tsx";
import { WHOLE } from "./edit/settings.ts";
import { type Editor, useEditor } from "./edit/use-editor.ts";
import type { ProgramState } from "./program.tsx";

const TABS = ["Instructions", "Settings", "Check", "Grader", "Configuration", "Changes", "Calibration"] as const;
type Tab = (typeof TABS)[number];

/** The tab that has the field which a refusal names. */
function tabOf(param: string): Tab | undefined {
  if (param.startsWith("config.roles.")) return "Instructions";
  if (param.startsWith("config.task.check")) return "Check";
  if (param.startsWith("config.task.grader")) return "Grader";
  return param.startsWith("config.") ? "Settings" : undefined;
}

export function VersionTabs({ state, version }: { state: ProgramState; version: Version }): VNode {
  const isNew = version.version !== state.program.live_version && version.parent !== null;
  const [tab, setTab] = useState<Tab>(isNew ? "Changes" : "Instructions");
  const editor = useEditor(version);
  useLayoutEffect(() => {
    if (tab !== "Configuration") setTab(tabOf(paramOf(editor.error) ?? "") ?? tab);
  }, [editor.error]);
  function open(next: Tab): void {
    // The configuration's JSON holds every other field, so what was typed in one must be whole before the other shows it.
    const overlaps = next !== tab && [tab, next].includes("Configuration");
    if (!overlaps || editor.settle()) setTab(next);
  }
  return (
    <Tabs label="Version" tabs={TABS} current={tab} onChange={open}>
      {tab === "Calibration" ? (
        <VersionCalibration version={version} />
      ) : (
        <Form onSubmit={() => editor.save("open")}>
          {tab === "Instructions" && <Roles editor={editor} />}
          {tab === "Settings" && <Settings editor={editor} />}
          {tab === "Check" && <Check editor={editor} />}
          {tab === "Grader" && <Grader editor={editor} />}
          {tab === "Configuration" && <SettingField editor={editor} setting={WHOLE} />}
          {tab === "Changes" && <Changes state={state} editor={editor} />}
          <SaveBar editor={editor} />
        </Form>
      )}
    </Tabs>
  );
}

function Changes({ state: { program, versions }, editor }: { state: ProgramState; editor: Editor }): VNode {
  const { version, config, hasChanges } = editor;
  const others = versions.map((each) => each.version).filter((each) => each !== version.version);
  const [from, setFrom] = useState(version.parent ?? others[0]);
  if (hasChanges) {
    const changes = changesBetween(withoutNulls(version.config), withoutNulls(config));
    return <Diff title="Not saved yet" sides={[`Version ${version.version}`, "Your edit"]} changes={changes} />;
  }
  if (from === undefined) return <EmptyState title="This is the only version">Edit it to make another.</EmptyState>;
  const options = others.map((each) => ({
    value: String(each),
    label: `Version ${each}${each === program.live_version ? " (live)" : ""}`,
  }));
  return (
    <>
      <div class="row">
        <Select
          label="Compared with"
          options={options}
          value={String(from)}
          onChange={(value) => setFrom(Number(value))}
        />
      </div>
      <VersionDiff program={program.name} from={from} to={version.version} />
    </>
  );
}
