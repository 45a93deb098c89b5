import { Database, Upload } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { formatCount, formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href, navigate } from "../../lib/router.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Button } from "../../ui/button.tsx";
import { PageHeader } from "../../ui/page.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { datasetPath } from "./links.ts";
import { SampleButton } from "./sample.tsx";
import { UploadDialog } from "./upload.tsx";

export function DatasetList(): VNode {
  const datasets = useLoad(() => api().datasets.list(), []);
  const [uploading, setUploading] = useState(false);
  const open = (name: string): void => navigate(datasetPath(name));
  return (
    <>
      <PageHeader
        title="Datasets"
        description="Problems with their expected answers, to evaluate and optimize on."
        actions={
          <>
            <SampleButton onAdded={open} />
            <Button variant="primary" icon={Upload} onClick={() => setUploading(true)}>
              Upload a file
            </Button>
          </>
        }
      />
      <Loaded load={datasets}>
        {(rows) => (
          <Table
            label="Datasets"
            rows={rows}
            rowHref={({ name }) => href(datasetPath(name))}
            columns={[
              { header: "Name", cell: ({ name }) => name, wide: true },
              { header: "Task", cell: ({ task }) => task },
              { header: "Items", cell: ({ item_count }) => formatCount(item_count), numeric: true },
              {
                header: "Train / val / test",
                cell: ({ splits: { train, val, test } }) => [train, val, test].map(formatCount).join(" / "),
                numeric: true,
              },
              { header: "Created", cell: ({ created_at }) => formatTime(created_at) },
            ]}
            empty={
              <EmptyState title="No datasets yet" icon={Database}>
                Upload a file with a column of problems and a column of answers. With none at hand, add a sample set of
                word problems.
              </EmptyState>
            }
          />
        )}
      </Loaded>
      {uploading && <UploadDialog onDone={open} onClose={() => setUploading(false)} />}
    </>
  );
}
