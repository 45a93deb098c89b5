import { Pencil, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { paramOf } from "../../../lib/explain-error.ts";
import { formatCount, plural } from "../../../lib/format.ts";
import { Button } from "../../../ui/button.tsx";
import { Card } from "../../../ui/page.tsx";
import { patchFor, readText, textOf, valueAt, withReplaced } from "./draft.ts";
import { SettingFields } from "./setting-fields.tsx";
import { blankDemo, type RoleName, roleSettings } from "./settings.ts";
import type { Editor } from "./use-editor.ts";

/** In the order of their use in `solutions` mode. */
const JOBS: Record<RoleName, string> = {
  cot: "Writes a chain of thought, also for cr in solutions mode.",
  pal: "Writes a JavaScript program, also for cr in solutions mode.",
  translator: "Puts a problem in logic into formulas.",
  verifier: "Judges the steps that code cannot check.",
  direct: "Answers at once, for the strategy direct.",
  proposer: "Proposes steps, for cr in steps mode.",
  reporter: "Answers from the accepted steps, for cr in steps mode.",
};

export function Roles({ editor }: { editor: Editor }): VNode {
  const { cr, roles } = editor.version.config;
  const names = Object.keys(cr.mode === "solutions" ? JOBS : roles) as RoleName[];
  return (
    <>
      {names.map((name) => (
        <RoleCard key={name} editor={editor} name={name} />
      ))}
    </>
  );
}

function RoleCard({ editor, name }: { editor: Editor; name: RoleName }): VNode {
  const { version, draft, config, error } = editor;
  const path = `roles.${name}`;
  const stored = version.config.roles[name];
  // Closed, the card shows the stored role, so it is open wherever the draft differs from that.
  const mustShow =
    valueAt(patchFor(version.config, config), path) !== undefined ||
    [...draft.typed.keys()].some((typed) => typed.startsWith(`${path}.`)) ||
    paramOf(error)?.startsWith(`config.${path}.`) === true;
  const [isOpen, setOpen] = useState(mustShow);
  useLayoutEffect(() => setOpen(isOpen || mustShow), [mustShow]);

  if (!isOpen) {
    const { instruction, model, temperature, max_tokens, effort, demos } = stored;
    const edit = (
      <Button variant="quiet" icon={Pencil} onClick={() => setOpen(true)}>
        Edit
      </Button>
    );
    return (
      <Card title={name} actions={edit}>
        <p class="muted small">{JOBS[name]}</p>
        <p class="prose">{instruction}</p>
        <p class="muted small">
          {model ?? "Default model"} · temperature {temperature} · up to {formatCount(max_tokens)} tokens ·{" "}
          {effort && `effort ${effort} · `}
          {plural(demos.length, "demo")}
        </p>
      </Card>
    );
  }

  const settings = roleSettings(name).filter((each) => stored.format || each.path !== `${path}.format`);
  function cancel(): void {
    editor.change(withReplaced(draft, path, stored));
    setOpen(false);
  }
  function addDemo(): void {
    const setting = settings.find((each) => each.path === `${path}.demos`);
    try {
      const demos = (setting && readText(setting, textOf(draft, setting))) ?? [];
      editor.change(withReplaced(draft, `${path}.demos`, [demos, blankDemo(name)].flat()));
    } catch (fault) {
      editor.fail(fault);
    }
  }
  const close = (
    <Button variant="quiet" onClick={cancel}>
      {mustShow ? "Undo these changes" : "Close"}
    </Button>
  );
  return (
    <Card title={name} actions={close}>
      <SettingFields editor={editor} settings={settings} />
      <div>
        <Button icon={Plus} onClick={addDemo}>
          Add a demo
        </Button>
      </div>
    </Card>
  );
}
