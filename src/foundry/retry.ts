/** For a write that others wait on, or that only finishes what has been done: it gets a second try. */
export const retried = <Result>(write: () => Promise<Result>): Promise<Result> => write().catch(write);
