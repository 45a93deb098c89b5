import type { VNode } from "preact";
import type { ImportPreview } from "../../../client/index.ts";
import { describeReading } from "../../../src/service/datasets/describe-reading.ts";
import { plural } from "../../lib/format.ts";
import { LongText } from "../../ui/long-text.tsx";
import { Notice } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { ImportWarnings } from "./read-options.tsx";
import { showExpected, showProblem } from "./show-item.ts";

export function Preview({ preview: { item_count, reading, warnings, items } }: { preview: ImportPreview }): VNode {
  return (
    <div class="stack tight">
      <Notice tone="good" title={`The file has ${plural(item_count, "item")}. Nothing is stored yet.`}>
        {describeReading(reading)}
      </Notice>
      <ImportWarnings warnings={warnings} />
      <Table
        label="First items"
        rows={items}
        columns={[
          { header: "Problem", cell: ({ problem }) => <LongText value={showProblem(problem)} />, wide: true },
          { header: "Expected", cell: ({ expected }) => <LongText value={showExpected(expected)} length={60} /> },
        ]}
      />
    </div>
  );
}
