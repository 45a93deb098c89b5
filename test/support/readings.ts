interface Reading {
  answer?: string;
  accepted?: boolean;
  reason?: string;
  candidate?: { claim: string };
}

/** Whether a role read a blank answer, claim, program or reason to reject. It should have given null instead. */
export function hasBlank(reading: unknown): boolean {
  if (reading === null) return false;
  if (reading === undefined) return true;
  if (typeof reading === "string") return reading.trim() === "";
  if (Array.isArray(reading)) return reading.some(hasBlank);
  const { answer, accepted, reason, candidate } = reading as Reading;
  return [answer, candidate?.claim, accepted === false ? reason : undefined].some((text) => text?.trim() === "");
}
