import "./run.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Run } from "../../client/index.ts";
import { api } from "../lib/key.ts";
import { useLoad } from "../lib/use-load.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { Loaded } from "../ui/states.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { curlFor, requestOf } from "./curl.ts";
import { Feedback } from "./feedback.tsx";
import { FollowUp } from "./follow-up.tsx";
import type { Progress } from "./progress.ts";
import { Solutions } from "./solutions.tsx";
import { Steps } from "./steps.tsx";
import { Summary } from "./summary.tsx";
import { Transcript } from "./transcript.tsx";
import { useProgress } from "./use-progress.ts";

const TABS = ["Graph", "Steps", "Transcript", "Request"] as const;

interface RunViewProps {
  id: string;
  /** Where another run of the session opens. */
  hrefOf: (id: string) => string;
  /** What stands above it. The run is undefined until it has loaded. */
  header?: (run: Run | undefined) => VNode;
}

function View({
  progress,
  hrefOf,
  onChange,
}: Pick<RunViewProps, "hrefOf"> & { progress: Progress; onChange: (run: Run) => void }): VNode {
  const { run } = progress;
  const { session_id } = run;
  const [tab, setTab] = useState<(typeof TABS)[number]>("Graph");
  const listing = useLoad(() => api().runs.page({ session_id, limit: 100 }), [session_id]);
  const session = listing.data?.data.toReversed() ?? [];
  const isFollowUp = session.some(({ created_at }) => created_at < run.created_at);
  return (
    <>
      <Summary run={run} />
      <Solutions progress={progress} />
      <Tabs label="How it was reached" tabs={TABS} current={tab} onChange={setTab}>
        {(tab === "Graph" || tab === "Steps") && <Steps progress={progress} as={tab === "Graph" ? "graph" : "list"} />}
        {tab === "Transcript" && <Transcript run={run} />}
        {tab === "Request" && (
          <>
            <p class="muted">
              To ask the same from a terminal, set <code>CAIRN_API_KEY</code> to your key and run this.
            </p>
            <CodeBlock
              copy="the command"
              text={curlFor(location.origin, {
                ...requestOf(run),
                draft: run.draft?.answer,
                ...(isFollowUp && { session_id }),
              })}
            />
          </>
        )}
      </Tabs>
      {run.status !== "running" && (
        <div class="pair">
          <FollowUp run={run} session={session} hrefOf={hrefOf} />
          <Feedback run={run} onSaved={onChange} />
        </div>
      )}
    </>
  );
}

/** One run, live until it ends. Give it the id as its `key` too. */
export function RunView({ id, hrefOf, header }: RunViewProps): VNode {
  const load = useProgress(id);
  return (
    <>
      {header?.(load.data?.run)}
      <Loaded load={load}>{(progress) => <View progress={progress} hrefOf={hrefOf} onChange={load.replace} />}</Loaded>
    </>
  );
}
