import { route } from "../../../client/http.ts";

export function datasetPath(name: string): string {
  return route`/datasets/${name}`;
}
