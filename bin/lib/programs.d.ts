export interface CondaRequest {
  /** What the user is told is being installed. */
  title: string;
  /** The package, as micromamba takes it. */
  spec: string;
  /** The name of the program in the package. */
  program: string;
  /** The folder that the package gets to itself. */
  prefix: string;
  env: NodeJS.ProcessEnv;
  log: (line: string) => void;
  signal?: AbortSignal;
}

export function findOnPath(name: string, env: NodeJS.ProcessEnv): string | undefined;

/** The path of a program from conda-forge, installed on first use. Undefined if that takes a micromamba and there is none. */
export function fromCondaForge(request: CondaRequest): Promise<string | undefined>;
