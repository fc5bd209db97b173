export const MODULE_ID = "house-rules-5e";

export const iconPath = (name: string): string => `modules/${MODULE_ID}/icons/${name}.svg`;

/** Update data, with nested or dotted keys. */
export type Changes = Record<string, unknown>;

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
}

/** An operation option that lets the module's hooks tell its own updates from a user's edits. */
export const BY_MODULE: object = { houseRules: true };

export const isByModule = (options: object): boolean => "houseRules" in options;
