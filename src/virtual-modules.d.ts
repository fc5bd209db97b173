/** The source of each template outside `templates/applications`, by its path without the extension. The build makes it. */
declare module "virtual:templates" {
  const sources: Record<string, string>;
  export default sources;
}

/** The English strings that only windows use. The build makes it. */
declare module "virtual:window-strings" {
  const strings: object;
  export default strings;
}
