// Running the rehearsal in a scenario, and changing the GM's client for the length of one.
import { onTestFinished } from "vitest";
import { gm, table } from "../support/table.js";

const LONGEST_PAUSE = 1000;

/** Replaces a property until the test is over. `make` is given what was there. */
export function replace(holder, key, make) {
  const own = Object.getOwnPropertyDescriptor(holder, key);
  Object.defineProperty(holder, key, { value: make(holder[key]), configurable: true, writable: true });
  onTestFinished(() => void (own ? Object.defineProperty(holder, key, own) : delete holder[key]));
}

export function hook(seat, name, listener) {
  const { Hooks } = seat;
  const id = Hooks.on(name, listener);
  Hooks.events[name].unshift(Hooks.events[name].pop());
  onTestFinished(() => Hooks.off(name, id));
}

/** The rehearsal's pauses last until the table has settled, and no longer. */
export function hurry(seat = gm) {
  table.dice.strict = false;
  const { realm } = seat;
  replace(seat.scope, "setTimeout", (setTimeout) => (callback, delay, ...args) => {
    if (!delay || delay >= LONGEST_PAUSE) return setTimeout(callback, delay, ...args);
    table.settle().then(() => seat.realm === realm && callback(...args));
  });
}

export async function rehearse() {
  hurry();
  return gm.do(gm.api.rehearse());
}

/** The lines that did not pass, as `{ id: "outcome: text" }`. */
export const troubles = ({ steps }) =>
  Object.fromEntries(
    steps.flatMap(({ id, outcome, text }) => (outcome === "passed" ? [] : [[id, `${outcome}: ${text}`]])),
  );

/** All that the server stores. A kind of document of which there is none is left out. */
export function stored() {
  const { documents, settings, time } = JSON.parse(table.world.snapshot());
  return { documents: Object.fromEntries(Object.entries(documents).filter(([, all]) => all.length)), settings, time };
}

/** Has the GM's client draw a window, or a card, with something in its markup renamed. */
export function rename(seat, renderHook, attribute, value) {
  const selector = value ? `[${attribute}~="${value}"]` : `[${attribute}]`;
  hook(seat, renderHook, (_app, element) => {
    for (const found of element.querySelectorAll(selector)) {
      if (value) found.setAttribute(attribute, found.getAttribute(attribute).replace(value, "renamed"));
      else found.removeAttribute(attribute);
    }
  });
}
