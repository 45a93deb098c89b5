import type { Calibration, CalibrationRequest } from "../src/service/calibrations/schemas.ts";
import type {
  LiveRequest,
  Program,
  ProgramRequest,
  Version,
  VersionRequest,
  VersionSummary,
} from "../src/service/programs/schemas.ts";
import type { Rulings, RulingsRequest } from "../src/service/runs/ruling-schemas.ts";
import type { RecentVerdicts } from "../src/service/sessions/verdicts.ts";
import { type Http, route } from "./http.ts";

export class Programs {
  readonly #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  create(body: ProgramRequest): Promise<Program> {
    return this.#http.json("POST", "/v1/programs", { body });
  }

  list(): Promise<Program[]> {
    return this.#http.list("/v1/programs");
  }

  get(name: string): Promise<Program> {
    return this.#http.json("GET", route`/v1/programs/${name}`);
  }

  /** `config` is a JSON merge patch on version `base`, by default the live one. The new version does not go live. */
  createVersion(name: string, body: VersionRequest): Promise<Version> {
    return this.#http.json("POST", route`/v1/programs/${name}/versions`, { body });
  }

  listVersions(name: string): Promise<VersionSummary[]> {
    return this.#http.list(route`/v1/programs/${name}/versions`);
  }

  getVersion(name: string, version: number): Promise<Version> {
    return this.#http.json("GET", route`/v1/programs/${name}/versions/${version}`);
  }

  /** Asks a version's model Verifier about a few steps, with no checker in front. */
  rulings(name: string, version: number, body: RulingsRequest): Promise<Rulings> {
    return this.#http.json("POST", route`/v1/programs/${name}/versions/${version}/rulings`, { body, waits: true });
  }

  /** What a version's model Verifier accepted and rejected in recent runs. */
  verdicts(name: string, version: number): Promise<RecentVerdicts> {
    return this.#http.json("GET", route`/v1/programs/${name}/versions/${version}/verdicts`);
  }

  /** Measures how often each class of evidence was right in an evaluation. It replaces the version's calibration. */
  calibrate(name: string, version: number, body: CalibrationRequest): Promise<Calibration> {
    return this.#http.json("PUT", route`/v1/programs/${name}/versions/${version}/calibration`, { body });
  }

  getCalibration(name: string, version: number): Promise<Calibration> {
    return this.#http.json("GET", route`/v1/programs/${name}/versions/${version}/calibration`);
  }

  deleteCalibration(name: string, version: number): Promise<void> {
    return this.#http.delete(route`/v1/programs/${name}/versions/${version}/calibration`);
  }

  /** With `expected_version`, it is refused unless that version is still the live one. */
  setLive(name: string, body: LiveRequest): Promise<Program> {
    return this.#http.json("PUT", route`/v1/programs/${name}/live`, { body });
  }
}
