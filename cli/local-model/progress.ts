export type Log = (line: string) => void;

/** Where long work tells the user how it goes, and learns that it should stop. */
export interface Watcher {
  log: Log;
  /** Where a line can be redrawn in place. Without it, progress is logged at each tenth. */
  terminal?: { write(text: string): unknown; columns?: number };
  signal?: AbortSignal;
}

export interface Progress {
  update(done: number): void;
  end(): void;
}

const CLEAR_LINE = "\r\x1b[K";

export function formatBytes(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

export function startProgress(label: string, totalBytes: number, { log, terminal }: Watcher): Progress {
  const step = terminal ? 1 : 10;
  let shown = terminal ? -1 : 0;
  return {
    update(done: number): void {
      const percent = Math.min(100, Math.floor((100 * done) / totalBytes / step) * step);
      if (percent === shown || Number.isNaN(percent)) return;
      shown = percent;
      const line = `  ${label}: ${percent}% of ${formatBytes(totalBytes)}`;
      if (terminal) terminal.write(CLEAR_LINE + line.slice(0, (terminal.columns || 80) - 1));
      else log(line);
    },
    end(): void {
      if (terminal && shown >= 0) terminal.write("\n");
    },
  };
}
