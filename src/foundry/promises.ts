/** Tries a write a second time if it fails. Use it for a write that others wait for, or that completes earlier ones. */
export const withRetry = <Result>(write: () => Promise<Result>): Promise<Result> => write().catch(write);

/** Resolves like `promise`, or to undefined if that takes too long. */
export function withTimeout<Result>(promise: Promise<Result>, milliseconds: number): Promise<Result | undefined> {
  let timer: number;
  const timeout = new Promise<undefined>((resolve) => (timer = setTimeout(resolve, milliseconds)));
  return Promise.race([promise, timeout]).finally(() => clearTimeout(timer));
}
