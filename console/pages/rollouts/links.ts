import { route } from "../../../client/http.ts";

export function rolloutPath(id: string): string {
  return route`/rollouts/${id}`;
}
