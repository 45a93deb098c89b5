import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Program, Rollout } from "../../../client/index.ts";
import { FieldError } from "../../lib/form-words.ts";
import { api } from "../../lib/key.ts";
import { optionalNumber, optionalText } from "../../lib/optional.ts";
import { navigate } from "../../lib/router.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Select, TextField } from "../../ui/field.tsx";
import { rolloutPath } from "./links.ts";

const MINUTE = 60;
const DAY = 86_400;

function sharesOf(text: string): number[] | undefined {
  const percentages = optionalText(text)
    ?.split(/[\s,%]+/)
    .filter(Boolean)
    .map(Number);
  if (percentages?.some((each) => !(each >= 0.1 && each <= 99)))
    throw new FieldError("shares", "Give the shares as percentages from 0.1 to 99, such as 5, 25, 50.");
  return percentages?.map((each) => each / 100);
}

export function StartRollout({
  program,
  version,
  onClose,
}: {
  program: Program;
  version: number;
  onClose: () => void;
}): VNode {
  const [form, setForm] = useState({ shares: "", unit: "session", margin: "", ratio: "", minutes: "", days: "" });
  const field = (name: keyof typeof form): { value: string; onChange: (text: string) => void } => ({
    value: form[name],
    onChange: (text) => setForm({ ...form, [name]: text }),
  });
  const seconds = (text: string, length: number): number | undefined => {
    const exact = optionalNumber(text, length);
    return exact && Math.round(exact);
  };
  async function start(): Promise<void> {
    const { id } = await api().rollouts.create(program.name, {
      version,
      shares: sharesOf(form.shares),
      unit: form.unit as Rollout["unit"],
      margin: optionalNumber(form.margin),
      max_token_ratio: optionalNumber(form.ratio),
      window_seconds: seconds(form.minutes, MINUTE),
      deadline_seconds: seconds(form.days, DAY),
    });
    navigate(rolloutPath(id));
  }
  return (
    <Dialog title={`Roll out version ${version}`} confirm="Start" onConfirm={start} onClose={onClose}>
      <p>
        It gets a growing share of the traffic of {program.name}, and is promoted or rolled back on how it compares with
        version {program.live_version}.
      </p>
      <div class="fields">
        <TextField label="Shares" hint="Percentages, one a stage" placeholder="5, 25, 50" {...field("shares")} />
        <Select label="Unit" hint="What stays in one arm" options={["session", "user"]} {...field("unit")} />
        <TextField type="number" label="Margin" hint="0.05 is 5 points worse" placeholder="0.05" {...field("margin")} />
        <TextField
          type="number"
          label="Token ratio"
          param="max_token_ratio"
          hint="The most, over live"
          placeholder="2"
          {...field("ratio")}
        />
        <TextField
          type="number"
          label="Window"
          param="window_seconds"
          scale={MINUTE}
          hint="Minutes for feedback"
          placeholder="15"
          {...field("minutes")}
        />
        <TextField
          type="number"
          label="Deadline"
          param="deadline_seconds"
          scale={DAY}
          hint="Days"
          placeholder="14"
          {...field("days")}
        />
      </div>
    </Dialog>
  );
}
