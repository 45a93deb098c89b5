import { route } from "../../../client/http.ts";

export function programPath(program: string): string {
  return route`/programs/${program}`;
}

export function versionPath(program: string, version: number): string {
  return route`/programs/${program}/versions/${version}`;
}
