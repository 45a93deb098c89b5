export interface LockOptions {
  /** Called once, if another holds the lock. */
  onWait?: () => void;
  signal?: AbortSignal;
}

/** Does `work` while no other process holds the lock kept in `folder`. A holder that was killed blocks nobody. */
export function withLock<T>(folder: string, work: () => Promise<T>, options?: LockOptions): Promise<T>;
