import type { RunError } from "../../../domain/errors.ts";
import { configOf, type Fields, type Role } from "../../../domain/role.ts";
import type { Method } from "../../../domain/solution.ts";
import type { Task } from "../../../domain/task.ts";
import type { RoleConfig } from "../../../domain/version.ts";
import { cotRole } from "../../cot/role.ts";
import { guideFor } from "../../pal/guides.ts";
import { programmer } from "../../pal/role.ts";
import { approachText } from "../../shared/approaches.ts";
import { solverInput } from "../../shared/single-call.ts";
import { translator } from "../roles/translator.ts";
import type { CrContext } from "../settings.ts";
import type { Written } from "./screen.ts";

/** At a lower temperature, a later solution would mostly repeat the first of its kind. */
const LATER_TEMPERATURE = 0.7;

/** What a later solution is told of the earlier ones. */
export type Feedback = {
  confirmed_steps?: string[];
  review?: string[];
  failed_program?: string[];
  failure?: string;
};

/** Chains take turns with the task's formal kind, where it has one. Solutions are counted from 1. */
export function kindOf(task: Task, number: number): Method {
  if (number % 2 === 1) return "chain";
  return task.formalism ? "translation" : task.suitsPrograms ? "program" : "chain";
}

/** One call for one solution. The request for the first chain is exactly that of the strategy `cot`. */
export async function propose(
  outer: CrContext,
  number: number,
  kind: Method,
  feedback: Feedback,
): Promise<Written | RunError> {
  const context = outer.scope(`solution${number}`, { survivesFailures: true });
  const isFirstOfKind = number <= (kind === "chain" ? 1 : 2);
  const approach: Fields = isFirstOfKind
    ? {}
    : { approach: [context.extraInputs.approach ?? [], approachText(number - 1)].flat() };
  const sampling = (role: Role): Partial<RoleConfig> =>
    isFirstOfKind ? {} : { temperature: Math.max(LATER_TEMPERATURE, configOf(context.config, role).temperature) };
  const { fields: asked, replySchema } = solverInput(context, cotRole);
  const fields = { ...asked, ...feedback, ...approach };

  if (kind === "chain") {
    const reading = await context.ask("write", cotRole, { fields, replySchema }, sampling(cotRole));
    return "fault" in reading
      ? reading.fault
      : { kind, text: reading.said.reasoning ?? "", answer: reading.said.answer };
  }
  const role = kind === "program" ? programmer : translator;
  const guide = kind === "program" ? guideFor(context) : undefined;
  const reading = await context.ask("write", role, { fields, guide }, sampling(role));
  return "fault" in reading ? reading.fault : { kind, text: reading.said };
}
