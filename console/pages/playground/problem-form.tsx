import "./playground.css";
import { Play } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Run } from "../../../client/index.ts";
import { asText } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { navigate } from "../../lib/router.ts";
import { STRATEGY_OPTIONS } from "../../lib/strategies.ts";
import { useAction } from "../../lib/use-action.ts";
import { useLoad } from "../../lib/use-load.ts";
import { readProblem } from "../../run/problem.ts";
import { Button } from "../../ui/button.tsx";
import { Form, Select, TextArea, TextField } from "../../ui/field.tsx";
import { ErrorNotice } from "../../ui/states.tsx";
import { addProgram, exampleProgram } from "./example-programs.ts";
import { EXAMPLES, type Example } from "./examples.ts";

export function ProblemForm(): VNode {
  const [typed, setTyped] = useState("");
  const [program, setProgram] = useState("general");
  const [strategy, setStrategy] = useState("cr");
  const programs = useLoad(() => api().programs.list(), []);
  const names = programs.data?.map(({ name }) => name) ?? [];
  const missing = names.includes(program) ? undefined : exampleProgram(program);
  const solve = useAction(async () => {
    const request = { program, problem: readProblem(typed), strategy: (strategy as Run["strategy"]) || undefined };
    if (missing && !programs.error) {
      await addProgram(missing);
      programs.reload();
    }
    navigate("/", { run: (await api().runs.create({ ...request, background: true })).id });
  });
  function pick(example: Example): void {
    setTyped(asText(example.problem, 2));
    setProgram(example.program);
  }
  return (
    <Form class="card stack" onSubmit={solve.run}>
      <TextArea
        label="Problem"
        placeholder="Ask in words, with LaTeX if you like, or paste the task's JSON object"
        mono={typed.startsWith("{")}
        rows={2}
        required
        value={typed}
        onChange={setTyped}
      />
      <div class="row small">
        <span class="muted">Examples</span>
        {EXAMPLES.map((example) => (
          <button key={example.label} type="button" class="example" onClick={() => pick(example)}>
            {example.label}
          </button>
        ))}
      </div>
      <div class="solve">
        {programs.error ? (
          // A key that only runs cannot list programs, but can use any of them.
          <TextField label="Program" required value={program} onChange={setProgram} />
        ) : (
          <Select label="Program" value={program} onChange={setProgram} options={[...new Set([...names, program])]} />
        )}
        <Select label="Strategy" value={strategy} onChange={setStrategy} options={STRATEGY_OPTIONS} />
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
