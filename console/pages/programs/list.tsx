import { Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href, navigate } from "../../lib/router.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { PageHeader } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { programPath } from "./links.ts";
import { type Task, TaskSelect } from "./task-select.tsx";

export function ProgramList(): VNode {
  const programs = useLoad(() => api().programs.list(), []);
  const [creating, setCreating] = useState(false);
  return (
    <>
      <PageHeader
        title="Programs"
        description="A program is a task's prompts and settings. It has numbered versions, one of them live."
        actions={
          <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
            New program
          </Button>
        }
      />
      <Loaded load={programs}>
        {(rows) => (
          <Table
            label="Programs"
            rows={rows.toSorted((a, b) => a.name.localeCompare(b.name))}
            rowHref={({ name }) => href(programPath(name))}
            columns={[
              { header: "Name", cell: ({ name }) => name, wide: true },
              { header: "Task", cell: ({ task }) => task },
              { header: "Live version", cell: ({ live_version }) => live_version, numeric: true },
              { header: "Created", cell: ({ created_at }) => formatTime(created_at) },
            ]}
          />
        )}
      </Loaded>
      {creating && <NewProgram onClose={() => setCreating(false)} />}
    </>
  );
}

function NewProgram({ onClose }: { onClose: () => void }): VNode {
  const [name, setName] = useState("");
  const [task, setTask] = useState<Task>("general");
  async function create(): Promise<void> {
    navigate(programPath((await api().programs.create({ name: name.trim(), task })).name));
  }
  return (
    <Dialog title="New program" confirm="Create" onConfirm={create} onClose={onClose}>
      <TextField label="Name" hint="Runs name it in their program field." required value={name} onChange={setName} />
      <TaskSelect value={task} onChange={setTask} />
    </Dialog>
  );
}
