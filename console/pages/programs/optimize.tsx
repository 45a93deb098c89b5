import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Program } from "../../../client/index.ts";
import { commandLine } from "../../lib/command.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { useLoad } from "../../lib/use-load.ts";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Select } from "../../ui/field.tsx";
import { Card } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";

const BUDGETS = ["500", "2000", "10000"] as const;

/** Names of programs and datasets have no character that a shell would read. */
export function optimizeCommand(program: string, dataset: string, calls: string = BUDGETS[0]): string {
  return commandLine(`cairn optimize ${program} --dataset ${dataset} --max-calls ${calls}`);
}

/** The search runs on the user's machine, so the console can only give its command. */
export function Optimize({ program }: { program: Program }): VNode {
  const load = useLoad(() => api().datasets.list(), []);
  const [chosen, choose] = useState<string>();
  const [calls, setCalls] = useState<string>(BUDGETS[0]);
  return (
    <Card title="Search for a better version">
      <Loaded load={load}>
        {(all) => {
          const suited = all.filter(({ task, splits }) => task === program.task && !Object.values(splits).includes(0));
          const dataset = chosen ?? suited[0]?.name;
          if (dataset === undefined) {
            return (
              <p class="muted">
                The optimizer needs a <a href={href("/datasets")}>dataset</a> of the {program.task} task, with items in
                each split.
              </p>
            );
          }
          return (
            <>
              <p class="muted">
                Paste this into a terminal, in the folder where the server was started, and add its <code>--data</code>{" "}
                if it had one. It quotes its cost first, and its trials appear under{" "}
                <a href={href("/optimizations")}>Optimizations</a>. For a deployed server, first set{" "}
                <code>CAIRN_URL</code> and <code>CAIRN_API_KEY</code>.
              </p>
              <div class="row">
                <Select label="Dataset" options={suited.map(({ name }) => name)} value={dataset} onChange={choose} />
                <Select label="Most calls" options={BUDGETS} value={calls} onChange={setCalls} />
              </div>
              <CodeBlock text={optimizeCommand(program.name, dataset, calls)} copy="the command" />
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
