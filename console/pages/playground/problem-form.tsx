import "./playground.css";
import { Play } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { api } from "../../lib/key.ts";
import { navigate, usePlace } from "../../lib/router.ts";
import { STRATEGY_OPTIONS } from "../../lib/strategies.ts";
import { useAction } from "../../lib/use-action.ts";
import { useLoad } from "../../lib/use-load.ts";
import { useKeptState } from "../../lib/visits.ts";
import { startRun } from "../../run/start-run.ts";
import { Button } from "../../ui/button.tsx";
import { Form, Select, TextArea, TextField } from "../../ui/field.tsx";
import { ErrorNotice } from "../../ui/states.tsx";
import { addProgram, exampleProgram } from "./example-programs.ts";
import { EXAMPLES } from "./examples.ts";
import { OptionalFields } from "./optional-fields.tsx";
import { BLANK, type Change, hasDraft, questionOf, requestFor } from "./question.ts";
import { VersionSelect } from "./version-select.tsx";

const DRAFT_OPTIONS = [{ value: "", label: "cr: checks the draft" }];

export function ProblemForm(): VNode {
  const [question, setQuestion] = useKeptState("question", BLANK);
  const change: Change = (changes) => setQuestion((last) => ({ ...last, ...changes }));
  const { query } = usePlace();
  useLayoutEffect(() => {
    // Whoever picks a version, here or by a link, wants to try it as it is, with its own strategy.
    if (query.program) change({ program: query.program, version: query.version ?? "", strategy: "" });
  }, [query.program, query.version]);

  const programs = useLoad(() => api().programs.list(), []);
  const names = programs.data?.map(({ name }) => name) ?? [];
  const program = programs.data?.find(({ name }) => name === question.program);
  const missing = program ? undefined : exampleProgram(question.program);
  const solve = useAction(async () => {
    const request = requestFor(question, program?.task);
    if (missing && !programs.error) {
      await addProgram(missing);
      programs.reload();
    }
    navigate("/", { run: (await startRun(request)).id });
  });
  const programField = { value: question.program, onChange: (program: string) => change({ program, version: "" }) };
  const versionField = { value: question.version, onChange: (version: string) => change({ version, strategy: "" }) };

  return (
    <Form class="card stack" onSubmit={solve.run}>
      <div class="row small">
        <span class="muted">Examples</span>
        {EXAMPLES.map((example) => (
          <button key={example.label} type="button" class="example" onClick={() => change(questionOf(example))}>
            {example.label}
          </button>
        ))}
      </div>
      <TextArea
        label="Problem"
        placeholder="Ask in words, with LaTeX if you like, or paste the task's JSON object"
        mono={question.problem.startsWith("{")}
        rows={2}
        required
        value={question.problem}
        onChange={(problem) => change({ problem })}
      />
      <OptionalFields question={question} task={program?.task} change={change} />
      <div class="solve">
        {programs.error ? (
          // A key that only runs cannot list programs or versions, but can use any of them.
          <>
            <TextField label="Program" required {...programField} />
            <TextField label="Version" type="number" placeholder="Live" {...versionField} />
          </>
        ) : (
          <>
            <Select label="Program" options={[...new Set([...names, question.program])]} {...programField} />
            <VersionSelect program={program} {...versionField} />
          </>
        )}
        <Select
          label="Strategy"
          value={hasDraft(question) ? "" : question.strategy}
          onChange={(strategy) => change({ strategy })}
          options={hasDraft(question) ? DRAFT_OPTIONS : STRATEGY_OPTIONS}
        />
        <Button type="submit" variant="primary" icon={Play} busy={solve.busy}>
          Solve
        </Button>
      </div>
      {missing && (
        <p class="muted small">
          This needs the program <code>{missing.name}</code>, which holds {missing.holds}.{" "}
          {programs.error ? "Only a key with the scope manage can add it." : "Solve adds it first."}
        </p>
      )}
      <ErrorNotice error={solve.error} />
    </Form>
  );
}
