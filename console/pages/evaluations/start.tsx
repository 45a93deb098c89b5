import { Database, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Dataset, EvaluationRequest, Program } from "../../../client/index.ts";
import { formatCount, plural } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { optionalNumber } from "../../lib/optional.ts";
import { href, navigate, usePlace } from "../../lib/router.ts";
import { useAction } from "../../lib/use-action.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Button, LinkButton } from "../../ui/button.tsx";
import { Form, Select, TextField } from "../../ui/field.tsx";
import { Card, PageHeader } from "../../ui/page.tsx";
import { EmptyState, ErrorNotice, Loaded } from "../../ui/states.tsx";
import { SampleButton } from "../datasets/sample.tsx";
import { type Arm, ArmFields } from "./arm-fields.tsx";
import { evaluationPath } from "./links.ts";

const MOST_ARMS = 8;

/** The query may name a `dataset`, or a `program` and the `version` of it to compare with the live one. */
export function StartPage(): VNode {
  const { query } = usePlace();
  const load = useLoad(() => Promise.all([api().datasets.list(), api().programs.list()]), []);
  return (
    <>
      <PageHeader title="New evaluation" back={{ href: href("/evaluations"), label: "Evaluations" }} />
      <Loaded load={load}>
        {([all, programs]) => {
          const program = programs.find(({ name }) => name === query.program);
          const datasets = all.filter(({ task }) => !program || task === program.task);
          const first = datasets.find(({ name }) => name === query.dataset) ?? datasets[0];
          if (!first) {
            return (
              <EmptyState
                title="An evaluation needs a dataset"
                icon={Database}
                action={
                  <div class="row">
                    <SampleButton task={program?.task} onAdded={load.reload} />
                    <LinkButton href={href("/datasets")}>Open Datasets</LinkButton>
                  </div>
                }
              >
                Upload {program ? `one for the ${program.task} task` : "one"}, or try a sample set.
              </EmptyState>
            );
          }
          const arms =
            program && query.version ? armsFor(program, query.version) : defaultArms(program?.name ?? first.task);
          return <StartForm datasets={datasets} programs={programs} initial={{ dataset: first, arms }} />;
        }}
      </Loaded>
    </>
  );
}

function defaultArms(program: string): Arm[] {
  return (["cot", "cr"] as const).map((strategy) => ({ program, version: "", strategy }));
}

/** A version with its own strategy, after the live one if that is another. */
function armsFor({ name, live_version }: Program, version: string): Arm[] {
  const live: Arm = { program: name, version: "", strategy: "" };
  return version === String(live_version) ? [live] : [live, { ...live, version }];
}

interface StartFormProps {
  datasets: Dataset[];
  programs: Program[];
  initial: { dataset: Dataset; arms: Arm[] };
}

function StartForm({ datasets, programs, initial }: StartFormProps): VNode {
  const [dataset, setDataset] = useState(initial.dataset);
  const [arms, setArms] = useState(initial.arms);
  const [split, setSplit] = useState("all");
  const [numbers, setNumbers] = useState({
    max_items: "",
    repeats: "",
    concurrency: "",
    max_calls: "",
    max_tokens: "",
    max_cost_usd: "",
  });
  type Name = keyof typeof numbers;
  const given = (name: Name): number | undefined => optionalNumber(numbers[name]);
  const numberField = (name: Name, label: string, placeholder: string): VNode => (
    <TextField
      type="number"
      label={label}
      param={name}
      placeholder={placeholder}
      value={numbers[name]}
      onChange={(text) => setNumbers({ ...numbers, [name]: text })}
    />
  );

  function chooseDataset(name: string): void {
    const chosen = datasets.find((each) => each.name === name) ?? dataset;
    if (chosen.task !== dataset.task) setArms(defaultArms(chosen.task));
    setDataset(chosen);
  }
  const start = useAction(async () => {
    const { id } = await api().evaluations.create({
      dataset: dataset.name,
      split: split as EvaluationRequest["split"],
      arms: arms.map(({ program, version, strategy }) => ({
        program,
        version: optionalNumber(version),
        strategy: strategy || undefined,
      })),
      max_items: given("max_items"),
      repeats: given("repeats"),
      concurrency: given("concurrency"),
      budget: { max_calls: given("max_calls"), max_tokens: given("max_tokens"), max_cost_usd: given("max_cost_usd") },
    });
    navigate(evaluationPath(id));
  });

  const counts: Record<string, number> = { all: dataset.item_count, ...dataset.splits };
  const splits = Object.entries(counts).map(([value, count]) => ({ value, label: `${value} (${formatCount(count)})` }));
  const items = Math.min(counts[split] ?? 0, given("max_items") ?? Infinity);
  return (
    <Form onSubmit={start.run}>
      <Card title="Items">
        <div class="fields">
          <Select
            label="Dataset"
            options={datasets.map(({ name }) => name)}
            value={dataset.name}
            onChange={chooseDataset}
          />
          <Select label="Split" options={splits} value={split} onChange={setSplit} />
          {numberField("max_items", "Random sample of", "All")}
          {numberField("repeats", "Repeats", "1")}
        </div>
      </Card>
      <Card
        title="Arms"
        actions={
          <Button
            icon={Plus}
            disabled={arms.length >= MOST_ARMS}
            onClick={() => setArms([...arms, { program: arms[0]?.program ?? dataset.task, version: "", strategy: "" }])}
          >
            Add an arm
          </Button>
        }
      >
        {arms.map((arm, index) => (
          <ArmFields
            key={index}
            name={index === 0 ? "Baseline" : `Arm ${index + 1}`}
            param={`arms.${index}`}
            arm={arm}
            programs={programs.filter(({ task }) => task === dataset.task).map(({ name }) => name)}
            onChange={(changed) => setArms(arms.with(index, changed))}
            onRemove={arms.length > 1 ? () => setArms(arms.toSpliced(index, 1)) : undefined}
          />
        ))}
      </Card>
      <Card title="Budget">
        <div class="fields">
          {numberField("max_calls", "Most calls", "No limit")}
          {numberField("max_tokens", "Most tokens", "No limit")}
          {numberField("max_cost_usd", "Most dollars", "No limit")}
          {numberField("concurrency", "Runs at a time", "2")}
        </div>
      </Card>
      <ErrorNotice error={start.error} />
      <div class="row">
        <Button type="submit" variant="primary" busy={start.busy}>
          Start the evaluation
        </Button>
        <span class="muted small">
          {plural(items * arms.length * (given("repeats") ?? 1), "run")}, which count as usage.
        </span>
      </div>
    </Form>
  );
}
