import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { openTable } from "./driver.js";

/** Opens one table for a file's tests, which play on in order. Any error on the page fails the test it happens in. */
export function playAtTable(receive, options) {
  let table;
  beforeAll(async () => receive((table = await openTable(options))));
  afterEach(() => expect(table.errors.splice(0)).toEqual([]));
  afterAll(() => table?.close());
}

/** The text of a locator's last match, with its spacing tidied. */
export const textOf = async (locator) => (await locator.last().textContent()).replace(/\s+/g, " ").trim();
