/** Makes it an error on a client to ask for a string of the module's that is missing, or to leave a gap in one unfilled. */
export function watchStrings({ scope: { game }, errors }) {
  const { i18n } = game;
  const [localize, format] = [i18n.localize.bind(i18n), i18n.format.bind(i18n)];
  const checked = (lookUp) => (key, data) => {
    if (!String(key).startsWith("HOUSERULES.")) return lookUp(key, data);
    if (!i18n.has(key)) errors.push(new Error(`There is no string ${key}`));
    return localize(key).replace(/{([^}]+)}/g, (_gap, name) => {
      if (data?.[name] === undefined) errors.push(new Error(`${key} was given no ${name}`));
      return data?.[name];
    });
  };
  Object.assign(i18n, { localize: checked(localize), format: checked(format) });
}
