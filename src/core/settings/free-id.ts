/** This leaves room for a number at the end of the longest valid id. */
const MAX_STEM_LENGTH = 80;

/** Returns the first of `stem`, `stem-2`, `stem-3` and so on that is not taken. */
export function firstFreeId(stem: string, isTaken: (id: string) => boolean): string {
  let id = stem;
  for (let number = 2; isTaken(id); number++) id = `${stem.slice(0, MAX_STEM_LENGTH)}-${number}`;
  return id;
}
