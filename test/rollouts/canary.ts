import type { Arm } from "../../src/service/db/tables/rollouts.ts";
import { armAt, unitHash } from "../../src/service/rollouts/assign.ts";
import type { Rollout } from "../../src/service/rollouts/schemas.ts";
import type { Run } from "../../src/service/runs/schemas.ts";
import type { Deployment } from "../runs/deployment.ts";
import type { Reply } from "../support/api.ts";

export const QUICK_PUZZLE = { program: "game24", problem: "4 9 10 13", strategy: "cot" };

/** A rollout on a deployment, with ways to move its time and to give it traffic in bulk. */
export class Canary {
  readonly id: string;
  readonly #deployment: Deployment;

  constructor(deployment: Deployment, id: string) {
    this.#deployment = deployment;
    this.id = id;
  }

  /** Of a new version, at half of the users unless `settings` say otherwise. */
  static async start(deployment: Deployment, settings = {}, { program = "game24", config = {} } = {}): Promise<Canary> {
    const { api } = deployment;
    const { version } = (await api.post(`/v1/programs/${program}/versions`, { config })).body;
    const reply = await api.post(`/v1/programs/${program}/rollouts`, {
      version,
      shares: [0.5],
      unit: "user",
      ...settings,
    });
    if (reply.status !== 201) throw new Error(`The rollout was refused: ${JSON.stringify(reply.body)}`);
    return new Canary(deployment, reply.body.id);
  }

  async read(): Promise<Rollout> {
    return (await this.#deployment.api.get(`/v1/rollouts/${this.id}`)).body;
  }

  send(command: string): Promise<Reply> {
    return this.#deployment.api.post(`/v1/rollouts/${this.id}/${command}`);
  }

  async analyze(): Promise<Rollout> {
    return (await this.send("analyze")).body;
  }

  /** Users whose hash puts them in `arm` at `share`. */
  async users(arm: Arm, share = 0.5): Promise<string[]> {
    const [row] = await this.#deployment.rows("rollouts", `id = '${this.id}'`);
    const users = Array.from({ length: 200 }, (_, index) => `user-${index}`);
    return users.filter((user) => armAt(unitHash(String(row?.salt), "user", user), share) === arm);
  }

  async solveIn(arm: Arm, body: object = QUICK_PUZZLE, nth = 0): Promise<Run> {
    return this.#deployment.solve({ ...body, user: (await this.users(arm))[nth] });
  }

  /** As if every window so far had run out. */
  async closeWindows(): Promise<void> {
    await this.#deployment.sql(`update rollout_units set closes_at = 0 where rollout_id = '${this.id}'`);
    await this.#deployment.sql(`update rollout_runs set due_at = 0 where unit in (${this.#units})`);
  }

  /** Closed units of one checked run each, in alternate arms at a share of a half. */
  async seed(count: number, { canaryPasses = true } = {}): Promise<void> {
    await this.#deployment.sql(
      `with recursive n(i) as (select 1 union all select i + 1 from n where i < ${count})
       insert into rollout_units (rollout_id, hash, arm, share, closes_at)
       select '${this.id}', hex(randomblob(16)), iif(i % 2, 'live', 'canary'), 0.5, -1 from n`,
    );
    await this.#deployment.sql(
      `insert into rollout_runs select hash, position, 0, 1, 0, arm = 'live' or ${canaryPasses}, 100, null
       from rollout_units where rollout_id = '${this.id}' and closes_at = -1`,
    );
    await this.closeWindows();
  }

  /** All that is stored of its units and their runs. */
  async stored(): Promise<{ units: unknown[]; runs: unknown[] }> {
    const all = async (query: string): Promise<unknown[]> =>
      (await this.#deployment.server.db.prepare(query).all()).results;
    return {
      units: await all(`select * from rollout_units where rollout_id = '${this.id}'`),
      runs: await all(`select * from rollout_runs where unit in (${this.#units})`),
    };
  }

  get #units(): string {
    return `select position from rollout_units where rollout_id = '${this.id}'`;
  }
}
