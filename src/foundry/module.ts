export const MODULE_ID = "house-rules-5e";

/** Changes to a document, by nested or dotted keys. */
export type Changes = Record<string, unknown>;

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
}
