import type { VNode } from "preact";
import { Button } from "../../../ui/button.tsx";
import { Checkbox } from "../../../ui/field.tsx";
import { Card } from "../../../ui/page.tsx";
import { textOf, valueAt, withReplaced, withText } from "./draft.ts";
import { SettingField, SettingFields } from "./setting-fields.tsx";
import { CHECK, GRADER, GROUPS } from "./settings.ts";
import type { Editor } from "./use-editor.ts";

const EXAMPLE_CHECK = `function check(problem, answer) {
  if (answer.length > 80) return "Use at most 80 characters.";
}
`;

export function Settings({ editor }: { editor: Editor }): VNode {
  return (
    <>
      <p class="muted">A field that is left empty goes back to its default.</p>
      {Object.entries(GROUPS).map(([title, all]) => {
        const settings = all.filter(({ path }) => valueAt(editor.version.config, path) !== undefined);
        return (
          settings.length > 0 && (
            <Card key={title} title={title}>
              <SettingFields editor={editor} settings={settings} />
            </Card>
          )
        );
      })}
    </>
  );
}

export function Check({ editor }: { editor: Editor }): VNode {
  const { draft, change } = editor;
  return (
    <Card>
      <p class="muted">
        If code can tell whether an answer is acceptable, write it here as <code>check(problem, answer)</code>. The
        answer is text, or parsed JSON if it has a schema. One that passes is labelled checked.
      </p>
      <SettingField editor={editor} setting={CHECK} />
      {textOf(draft, CHECK) === "" && (
        <div>
          <Button onClick={() => change(withText(draft, CHECK, EXAMPLE_CHECK))}>Start from an example</Button>
        </div>
      )}
    </Card>
  );
}

export function Grader({ editor }: { editor: Editor }): VNode {
  const { draft, change, config } = editor;
  return (
    <Card>
      <p class="muted">
        With a grader, a model decides the answers that code cannot compare, in evaluations and the optimizer. It has no
        part in ordinary runs.
      </p>
      <Checkbox
        label="A model grades answers in prose"
        checked={Boolean(valueAt(config, "task.grader"))}
        onChange={(on) =>
          change(withReplaced(draft, "task.grader", on ? (editor.version.config.task.grader ?? {}) : null))
        }
      />
      <SettingFields editor={editor} settings={GRADER} />
    </Card>
  );
}
