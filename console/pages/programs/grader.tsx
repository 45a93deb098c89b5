import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Version } from "../../../client/index.ts";
import type { GraderSettings } from "../../../src/engine/domain/grader.ts";
import { api } from "../../lib/key.ts";
import { optionalText } from "../../lib/optional.ts";
import { navigate } from "../../lib/router.ts";
import { useAction } from "../../lib/use-action.ts";
import { Button } from "../../ui/button.tsx";
import { Form, TextArea, TextField } from "../../ui/field.tsx";
import { Card } from "../../ui/page.tsx";
import { ErrorNotice } from "../../ui/states.tsx";
import { versionPath } from "./links.ts";

export function VersionGrader({ version: { program, version, config } }: { version: Version }): VNode {
  const current = config.task.grader as GraderSettings | undefined;
  const [rubric, setRubric] = useState(current?.rubric ?? "");
  const [model, setModel] = useState(current?.model ?? "");
  const save = useAction(async (grader: GraderSettings | null) => {
    const note = grader ? "Set the grader." : "Removed the grader.";
    const created = await api().programs.createVersion(program, { base: version, config: { task: { grader } }, note });
    navigate(versionPath(program, created.version));
  });
  return (
    <Card title={current ? "A model grades answers in prose" : "Only code grades answers"}>
      <p class="muted">
        With a grader, a model decides the answers that code cannot compare, in evaluations and the optimizer. It has no
        part in ordinary runs.
      </p>
      <Form onSubmit={() => save.run({ rubric: optionalText(rubric) ?? null, model: optionalText(model) ?? null })}>
        <TextArea
          label="Rubric"
          hint="What a right answer must do. Without one, answers are compared with the expected ones."
          value={rubric}
          onChange={setRubric}
        />
        <TextField label="Model" placeholder="The default model" value={model} onChange={setModel} />
        <ErrorNotice error={save.error} />
        <div class="row">
          <Button type="submit" variant="primary" busy={save.busy}>
            Save as a new version
          </Button>
          {current && <Button onClick={() => save.run(null)}>Remove the grader</Button>}
          <span class="muted small">It does not go live.</span>
        </div>
      </Form>
    </Card>
  );
}
