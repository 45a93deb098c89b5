export function ordersCsv(): string;
