/** From the weakest promise to the strongest. */
export const VERIFICATIONS = ["none", "judged", "checked", "proved"] as const;
export type Verification = (typeof VERIFICATIONS)[number];

export function meets(verification: Verification, least: Verification): boolean {
  return VERIFICATIONS.indexOf(verification) >= VERIFICATIONS.indexOf(least);
}
