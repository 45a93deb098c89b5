import { Pencil } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Version } from "../../../client/index.ts";
import { formatCount, plural } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { optionalText } from "../../lib/optional.ts";
import { navigate } from "../../lib/router.ts";
import { useAction } from "../../lib/use-action.ts";
import { Button } from "../../ui/button.tsx";
import { Form, TextArea, TextField } from "../../ui/field.tsx";
import { Card } from "../../ui/page.tsx";
import { ErrorNotice } from "../../ui/states.tsx";
import { versionPath } from "./links.ts";

interface RoleProps {
  version: Version;
  name: string;
  role: Version["config"]["roles"]["cot"];
}

export function Instructions({ version }: { version: Version }): VNode {
  return (
    <>
      {Object.entries(version.config.roles).map(([name, role]) => (
        <RoleCard key={name} version={version} name={name} role={role} />
      ))}
    </>
  );
}

function RoleCard(props: RoleProps): VNode {
  const { instruction, model, temperature, max_tokens, effort, demos } = props.role;
  const [editing, setEditing] = useState(false);
  const toggle = (
    <Button variant="quiet" icon={editing ? undefined : Pencil} onClick={() => setEditing(!editing)}>
      {editing ? "Cancel" : "Edit"}
    </Button>
  );
  return (
    <Card title={props.name} actions={toggle}>
      {editing ? <Editor {...props} /> : <p class="prose">{instruction}</p>}
      <p class="muted small">
        {model ?? "Default model"} · temperature {temperature} · up to {formatCount(max_tokens)} tokens ·{" "}
        {effort && `effort ${effort} · `}
        {plural(demos.length, "demo")}
      </p>
    </Card>
  );
}

function Editor({ version: { program, version }, name, role }: RoleProps): VNode {
  const [instruction, setInstruction] = useState(role.instruction);
  const [note, setNote] = useState("");
  const editor = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => editor.current?.querySelector("textarea")?.focus(), []);
  const save = useAction(async () => {
    if (instruction === role.instruction) throw new Error("The instruction is as it was. Change it first.");
    const config = { roles: { [name]: { instruction } } };
    const created = await api().programs.createVersion(program, { base: version, config, note: optionalText(note) });
    navigate(versionPath(program, created.version));
  });
  return (
    <div ref={editor}>
      <Form onSubmit={save.run}>
        <TextArea label="Instruction" rows={5} value={instruction} onChange={setInstruction} />
        <TextField label="Note" placeholder="What changed, and why" value={note} onChange={setNote} />
        <ErrorNotice error={save.error} />
        <div class="row">
          <Button type="submit" variant="primary" busy={save.busy}>
            Save as a new version
          </Button>
          <span class="muted small">It does not go live.</span>
        </div>
      </Form>
    </div>
  );
}
