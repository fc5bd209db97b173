/** For a write that others wait on, or that only finishes what has been done: it gets a second try. */
export const retried = (write: () => Promise<void>): Promise<void> => write().catch(write);
