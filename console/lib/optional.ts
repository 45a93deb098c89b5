/** A field that was left empty takes the server's default. */
export function optionalText(text: string): string | undefined {
  return text.trim() || undefined;
}

export function optionalNumber(text: string, scale = 1): number | undefined {
  return text.trim() ? Number(text) * scale : undefined;
}
