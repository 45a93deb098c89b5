import { route } from "../../../client/http.ts";

export function evaluationPath(id: string): string {
  return route`/evaluations/${id}`;
}
