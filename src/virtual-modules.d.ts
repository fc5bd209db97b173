// The build makes these modules. See `scripts/merge-sources.mjs`.

/** The source of each template of a card or a control, by its path without the extension. */
declare module "virtual:templates" {
  const sources: Record<string, string>;
  export default sources;
}

/** The same for the templates in `templates/parts`, which only windows use. */
declare module "virtual:window-templates" {
  const sources: Record<string, string>;
  export default sources;
}

/** The English strings that only windows use. */
declare module "virtual:window-strings" {
  const strings: object;
  export default strings;
}
