import { InvalidArgumentError } from "commander";
import type { ArmRequest } from "../../src/service/evaluations/schemas.ts";

/** `PROGRAM[@VERSION][:STRATEGY]`. The server knows which programs and strategies there are. */
export function parseArm(text: string, earlier: ArmRequest[] = []): ArmRequest[] {
  const [, program, version, strategy] = /^([^@:]+)(?:@([1-9]\d{0,8}))?(?::([\w-]+))?$/.exec(text) ?? [];
  if (!program) throw new InvalidArgumentError("Write PROGRAM[@VERSION][:STRATEGY], as in math:cot or math@2.");
  return [
    ...earlier,
    { program, version: version ? Number(version) : null, strategy: strategy as ArmRequest["strategy"] },
  ];
}

export function parseShare(text: string): number {
  const share = Number(text.replace(/%$/, "e-2"));
  if (text.trim() === "" || !(share >= 0 && share <= 1))
    throw new InvalidArgumentError("Give a share such as 0.8 or 80%.");
  return share;
}

export function parseRisk(text: string): number {
  const risk = Number(text.replace(/%$/, "e-2"));
  if (!(risk > 0 && risk < 1)) throw new InvalidArgumentError("Give a share above 0 and below 1, such as 0.02 or 2%.");
  return risk;
}
