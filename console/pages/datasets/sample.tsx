import { Sparkles } from "lucide-preact";
import type { VNode } from "preact";
import { CairnError } from "../../../client/index.ts";
import { api } from "../../lib/key.ts";
import { useAction } from "../../lib/use-action.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice } from "../../ui/states.tsx";
import type { Task } from "../programs/task-select.tsx";

/** Makes the dataset that `cairn dataset generate` would. One that already has its name stays as it is. */
export function SampleButton({ task = "general", onAdded }: { task?: Task; onAdded: (name: string) => void }): VNode {
  const name = `${task}-starter`;
  const add = useAction(async () => {
    const { STARTER_COUNT, starterSet } = await import("../../../evals/generators/starter-set.ts");
    try {
      await api().datasets.import({ name, task }, starterSet(task, { count: STARTER_COUNT }));
    } catch (error) {
      if (!(error instanceof CairnError && error.code === "already_exists")) throw error;
    }
    onAdded(name);
  });
  return (
    <>
      <Button icon={Sparkles} busy={add.busy} onClick={add.run}>
        Add a sample set
      </Button>
      <ErrorNotice error={add.error} />
    </>
  );
}
