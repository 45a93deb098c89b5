import { Pencil, Plus, Trash2, Upload } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Dataset, Item } from "../../../client/index.ts";
import { asText, formatCount } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Button } from "../../ui/button.tsx";
import { LongText } from "../../ui/long-text.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { AddItemDialog, EditItemDialog, RemoveItemDialog } from "./item-dialogs.tsx";
import { ImportWarnings } from "./read-options.tsx";
import { showExpected, showProblem } from "./show-item.ts";
import { UploadDialog } from "./upload.tsx";

const SPLITS = { All: "all", Train: "train", Val: "val", Test: "test" } as const;
type Tab = keyof typeof SPLITS;
const FIRST_SHOWN = 250;

type Opened = { to: "add" | "append" } | { to: "edit" | "remove"; item: Item };

export function Items({ dataset, onChange }: { dataset: Dataset; onChange: () => void }): VNode {
  const { name, item_count, splits } = dataset;
  const [opened, open] = useState<Opened>();
  const [warnings, setWarnings] = useState<string[]>([]);
  const [tab, setTab] = useState<Tab>("All");
  const split = SPLITS[tab];
  // Not an input of the load, so that the table keeps its page while more items come.
  const most = useRef(FIRST_SHOWN);
  const load = useLoad(() => api().datasets.items(name, split, most.current), [name, split]);
  const total = split === "all" ? item_count : splits[split];
  const dialog = {
    dataset: name,
    onSaved(said: string[] = []): void {
      setWarnings(said);
      load.reload();
      onChange();
    },
    onClose: () => open(undefined),
  };
  function loadMore(): void {
    most.current *= 4;
    load.reload();
  }
  return (
    <Tabs label="Split" tabs={Object.keys(SPLITS) as Tab[]} current={tab} onChange={setTab}>
      <div class="row">
        <Button icon={Plus} onClick={() => open({ to: "add" })}>
          Add an item
        </Button>
        <Button icon={Upload} onClick={() => open({ to: "append" })}>
          Add a file
        </Button>
      </div>
      <ImportWarnings warnings={warnings} />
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
                  header: "Change",
                  cell: (item) => (
                    <>
                      {" "}
                      <Button
                        variant="quiet"
                        icon={Pencil}
                        label="Edit the item"
                        onClick={() => open({ to: "edit", item })}
                      />
                      <Button
                        variant="quiet"
                        icon={Trash2}
                        label="Remove the item"
                        onClick={() => open({ to: "remove", item })}
                      />
                    </>
                  ),
                },
              ]}
              empty={<EmptyState title="No items here" />}
            />
            {total > items.length && items.length >= FIRST_SHOWN && (
              <div class="row">
                <span class="muted small">
                  These are the first {formatCount(items.length)} of {formatCount(total)}.
                </span>
                <Button onClick={loadMore}>Load more</Button>
              </div>
            )}
          </>
        )}
      </Loaded>
      {opened?.to === "add" && <AddItemDialog {...dialog} />}
      {opened?.to === "append" && (
        <UploadDialog into={dataset} onDone={() => dialog.onSaved()} onClose={dialog.onClose} />
      )}
      {opened?.to === "edit" && <EditItemDialog {...dialog} item={opened.item} />}
      {opened?.to === "remove" && <RemoveItemDialog {...dialog} item={opened.item} />}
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
