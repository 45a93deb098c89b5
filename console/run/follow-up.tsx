import { CornerDownRight } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Run, RunSummary } from "../../client/index.ts";
import { useAction } from "../lib/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Form, TextArea } from "../ui/field.tsx";
import { Card } from "../ui/page.tsx";
import { ErrorNotice } from "../ui/states.tsx";
import { requestOf } from "./curl.ts";
import { excerptOf, followUpTo, partsOf } from "./problem.ts";
import { startRun } from "./start-run.ts";

interface FollowUpProps {
  run: Run;
  /** The session's runs, oldest first. */
  session: RunSummary[];
  hrefOf: (id: string) => string;
}

export function FollowUp({ run, session, hrefOf }: FollowUpProps): VNode {
  const [typed, setTyped] = useState("");
  const hasDocuments = Boolean(partsOf(run.problem).documents?.length);
  const ask = useAction(async () => {
    const request = { ...requestOf(run), problem: followUpTo(run.problem, typed), session_id: run.session_id };
    location.assign(hrefOf((await startRun(request)).id));
  });
  return (
    <Card title="Session">
      {session.length > 1 && (
        <ol>
          {session.map(({ id, problem }) => (
            <li key={id}>{id === run.id ? excerptOf(problem) : <a href={hrefOf(id)}>{excerptOf(problem)}</a>}</li>
          ))}
        </ol>
      )}
      <Form onSubmit={ask.run}>
        <TextArea
          label="Follow-up"
          hint={`It can build on the steps accepted so far${hasDocuments ? ", and the documents still apply" : ""}.`}
          rows={1}
          required
          value={typed}
          onChange={setTyped}
        />
        <ErrorNotice error={ask.error} />
        <div>
          <Button type="submit" icon={CornerDownRight} busy={ask.busy}>
            Ask
          </Button>
        </div>
      </Form>
    </Card>
  );
}
