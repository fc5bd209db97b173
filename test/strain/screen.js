// What a user finds on their screen, and how they deal with it.
import { marked } from "./markup.js";

const isUsable = (control) => !control.disabled && !control.closest("[hidden], [aria-busy]");

/** The usable controls that match, the newest last. */
export const controls = (seat, selector, within) => seat.all(selector, within).filter(isUsable);

export const action = (...names) => `:is(${names.map((name) => `[data-hr-action="${name}"]`).join()})`;

/** Such as "market buy": the card or window that a control is in, and what it does. */
export function nameOf(control) {
  const window = control.closest('[id^="house-rules-"].application')?.id.split("-")[2];
  const { hrAction, entry, action: systemAction } = control.dataset;
  const place = control.closest("[data-card]")?.dataset.card ?? window;
  return [place, hrAction === "run" ? entry : (hrAction ?? systemAction)].filter(Boolean).join(" ");
}

export const windowsOf = (seat) => [...seat.foundry.applications.instances.values()].filter((app) => app.hasFrame);

const DIALOGS = ".roll-configuration, .activity-usage, .rest, .roll-resolver, .dialog";

export const isDialog = (app) => !!app.element?.matches(DIALOGS);

function enter(field, chance) {
  if (field.matches("select")) field.selectedIndex = chance.between(0, field.options.length - 1);
  else if (field.type === "checkbox") field.checked = !field.checked;
  else if (field.type === "number") field.value = chance.between(0, 4);
  else field.value = field.getAttribute("inputmode") === "numeric" ? chance.between(1, 20) : marked("Words");
}

/** Clicks a button, having filled in some of the fields beside it, or changes a field. */
export function operate(control, chance) {
  const { Event } = control.ownerDocument.defaultView;
  if (control.matches("input, select, textarea")) {
    enter(control, chance);
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    return;
  }
  const form = control.closest("[data-place], .hr-rite-opening, .hr-card, .hr-inspiration, .hr-desk-section, li");
  for (const field of form?.querySelectorAll(":is(input, select, textarea):not([data-hr-action])") ?? [])
    if (chance.odds(field.matches("[inputmode], [data-draft]") ? 0.9 : 0.3)) enter(field, chance);
  control.click();
}

/** Mostly takes what a dialog suggests. Sometimes uses one of the module's controls in it, or closes it. */
export function answerDialog(seat, app, chance) {
  const ours = controls(seat, '[data-hr-action]:not([data-hr-action="explain"])', app.element);
  if (ours.length && chance.odds(0.4)) return operate(chance.pick(ours), chance);
  const choices = ['[data-action="yes"]', "button[autofocus]", '[data-action="use"]', 'button[type="submit"]'];
  const button = choices.map((selector) => controls(seat, selector, app.element)[0]).find(Boolean);
  if (button && chance.odds(0.95)) button.click();
  else void app.close();
}
