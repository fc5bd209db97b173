export const MODULE_ID = "house-rules-5e";

/** One of the pictures in `icons/`. */
export const iconPath = (name: string): string => `modules/${MODULE_ID}/icons/${name}.svg`;

/** Changes to a document, by nested or dotted keys. */
export type Changes = Record<string, unknown>;

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
}

/** An option on a database operation that the module makes itself, where its hooks must tell that from a user's edit. */
export const BY_MODULE: object = { houseRules: true };

export const isByModule = (options: object): boolean => "houseRules" in options;
