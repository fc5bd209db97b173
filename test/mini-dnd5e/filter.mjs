// Conditions as `{ k, o, v }`: a path into the data, a comparison or a way of joining conditions, and a value.
const listed = (values) => (Array.isArray(values) || values instanceof Set ? [...values] : []);
const lower = (text) => String(text).toLowerCase();

const COMPARISONS = {
  exact: (found, wanted) => found === wanted,
  gt: (found, wanted) => found > wanted,
  gte: (found, wanted) => found >= wanted,
  lt: (found, wanted) => found < wanted,
  lte: (found, wanted) => found <= wanted,
  in: (found, wanted) => listed(wanted).includes(found),
  has: (found, wanted) => listed(found).includes(wanted),
  hasany: (found, wanted) => wanted.some((one) => listed(found).includes(one)),
  hasall: (found, wanted) => wanted.every((one) => listed(found).includes(one)),
  contains: (found, wanted) => String(found).includes(wanted),
  icontains: (found, wanted) => lower(found).includes(lower(wanted)),
  startswith: (found, wanted) => String(found).startsWith(wanted),
  istartswith: (found, wanted) => lower(found).startsWith(lower(wanted)),
  endswith: (found, wanted) => String(found).endsWith(wanted),
};

/** By how many of the parts hold, and how many there are. */
const GROUPS = {
  AND: (held, all) => held === all,
  NAND: (held, all) => held < all,
  OR: (held) => held > 0,
  NOR: (held) => !held,
  NOT: (held) => !held,
  XOR: (held) => held % 2 === 1,
};

export function performCheck(data, filter = []) {
  const { k, o = "exact", v } = Array.isArray(filter) ? { o: "AND", v: filter } : filter;
  if (!(o in GROUPS)) return COMPARISONS[o](foundry.utils.getProperty(data, k), v);
  const parts = [v].flat();
  return GROUPS[o](parts.filter((part) => performCheck(data, part)).length, parts.length);
}
