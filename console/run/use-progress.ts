import { useEffect, useState } from "preact/hooks";
import type { Run } from "../../client/index.ts";
import { api, signOutIfRefused } from "../lib/key.ts";
import type { Load } from "../lib/use-load.ts";
import { advance, type Progress } from "./progress.ts";

/** Events come in bursts, and the graph is laid out once for each. */
const BURST_MS = 120;

/** Follows a run to its end. `replace` takes a newer copy of it, as feedback gives. */
export function useProgress(id: string): Load<Progress> & { replace: (run: Run) => void } {
  const [round, setRound] = useState(0);
  const [state, setState] = useState<{ data?: Progress; error?: unknown }>({});

  useEffect(() => {
    const stop = new AbortController();
    let timer: number | undefined;
    async function follow(): Promise<void> {
      const { runs } = api();
      let data: Progress = { run: await runs.get(id), entries: [], solutions: [] };
      const isLive = data.run.status === "running";
      const show = (): void => {
        clearTimeout(timer);
        timer = undefined;
        setState({ data });
      };
      if (isLive) show();
      for await (const event of runs.events(id, { signal: stop.signal })) {
        data = advance(data, event);
        if (isLive) timer ??= window.setTimeout(show, BURST_MS);
      }
      show();
    }
    setState({});
    follow().catch((error: unknown) => {
      if (stop.signal.aborted) return;
      clearTimeout(timer);
      signOutIfRefused(error);
      setState({ error });
    });
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [id, round]);

  return {
    data: state.data,
    error: state.error,
    reload: () => setRound(round + 1),
    replace: (run) => setState(({ data }) => ({ data: data && { ...data, run } })),
  };
}
