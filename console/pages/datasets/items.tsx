import { Pencil } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Dataset, Item } from "../../../client/index.ts";
import { asText, formatCount } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Button } from "../../ui/button.tsx";
import { LongText } from "../../ui/long-text.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { EditItemDialog } from "./edit-item.tsx";
import { showExpected, showProblem } from "./show-item.ts";

const SPLITS = { All: "all", Train: "train", Val: "val", Test: "test" } as const;
type Tab = keyof typeof SPLITS;
const MOST_SHOWN = 250;

export function Items({ dataset, onChange }: { dataset: Dataset; onChange: () => void }): VNode {
  const { name, item_count, splits } = dataset;
  const [edited, setEdited] = useState<Item>();
  const [tab, setTab] = useState<Tab>("All");
  const split = SPLITS[tab];
  const load = useLoad(() => api().datasets.items(name, split, MOST_SHOWN), [name, split]);
  const total = split === "all" ? item_count : splits[split];
  return (
    <Tabs label="Split" tabs={Object.keys(SPLITS) as Tab[]} current={tab} onChange={setTab}>
      <Loaded load={load}>
        {(items) => (
          <>
            {items.length > 0 && <p class="muted small">{describeColumns(items)}</p>}
            <Table
              label="Items"
              rows={items}
              columns={[
                {
                  header: "Problem",
                  cell: ({ id, problem }) => <LongText key={id} value={showProblem(problem)} />,
                  wide: true,
                },
                {
                  header: "Expected",
                  cell: ({ id, expected }) => <LongText key={id} value={showExpected(expected)} length={60} />,
                },
                { header: "Split", cell: (item) => item.split },
                ...(keysOf(items.map(({ metadata }) => metadata)).length > 0
                  ? [{ header: "Metadata", cell: showMetadata }]
                  : []),
                {
                  header: "Edit",
                  cell: (item) => (
                    <Button variant="quiet" icon={Pencil} label="Edit the item" onClick={() => setEdited(item)} />
                  ),
                },
              ]}
              empty={
                <EmptyState title="No items here">
                  Add some with <code>cairn dataset append {name} FILE</code>.
                </EmptyState>
              }
            />
            {total > items.length && (
              <p class="muted small">
                These are the first {items.length} of {formatCount(total)}. Export the dataset for the rest.
              </p>
            )}
          </>
        )}
      </Loaded>
      {edited && (
        <EditItemDialog
          dataset={name}
          item={edited}
          onSaved={() => {
            load.reload();
            onChange();
          }}
          onClose={() => setEdited(undefined)}
        />
      )}
    </Tabs>
  );
}

function keysOf(objects: object[]): string[] {
  return [...new Set(objects.flatMap(Object.keys))];
}

function showMetadata({ id, metadata }: Item): VNode | null {
  const lines = Object.entries(metadata).map(([key, value]) => `${key}: ${asText(value)}`);
  return lines.length > 0 ? <LongText key={id} value={lines.join(";\n")} length={60} /> : null;
}

function describeColumns(items: Item[]): string {
  const fields = keysOf(items.flatMap(({ problem }) => (typeof problem === "string" ? [] : [problem])));
  const others = keysOf(items.map(({ metadata }) => metadata));
  return [
    fields.length > 0 ? `Problems have the fields ${fields.join(", ")}.` : "Problems are text.",
    items.some(({ expected }) => expected === null)
      ? "Items with no expected answer are graded by a check."
      : "Each has an expected answer.",
    others.length > 0 ? `Columns kept as metadata, which no model sees: ${others.join(", ")}.` : "",
  ].join(" ");
}
