import { Datasets } from "./datasets.ts";
import { Evaluations } from "./evaluations.ts";
import { type ClientOptions, Http } from "./http.ts";
import { Optimizations } from "./optimizations.ts";
import { Programs } from "./programs.ts";
import { Runs } from "./runs.ts";
import { Tenants } from "./tenants.ts";

export type { Dataset, Imported, Item, NewItem } from "../src/service/datasets/schemas.ts";
export type { Evaluation, EvaluationRequest } from "../src/service/evaluations/schemas.ts";
export type { Gate, OpenedOptimization, Optimization, Trial } from "../src/service/optimizations/schemas.ts";
export type { Program, Version, VersionSummary } from "../src/service/programs/schemas.ts";
export type { Run } from "../src/service/runs/schemas.ts";
export type { NewApiKey, NewTenant, Tenant } from "../src/service/tenants/schemas.ts";
export { CairnError } from "./errors.ts";
export type { EventOptions, RunEvent } from "./events.ts";
export type { ClientOptions } from "./http.ts";
export type { NewRun } from "./runs.ts";

/** Cairn's HTTP API, wherever there is `fetch`. */
export class CairnClient {
  readonly runs: Runs;
  readonly programs: Programs;
  readonly datasets: Datasets;
  readonly evaluations: Evaluations;
  readonly optimizations: Optimizations;
  readonly tenants: Tenants;

  constructor(options: ClientOptions) {
    const http = new Http(options);
    this.runs = new Runs(http);
    this.programs = new Programs(http);
    this.datasets = new Datasets(http);
    this.evaluations = new Evaluations(http);
    this.optimizations = new Optimizations(http);
    this.tenants = new Tenants(http);
  }
}
