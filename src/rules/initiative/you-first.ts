import { planAnnouncement } from "../../core/cards/announcement";
import { Consequence } from "../../core/consequences/consequence";
import { defineRequest, enqueue, requireOwner, type Sender } from "../../core/requests";
import type { OptionSpecs } from "../../core/rules/options";
import { defineRule, isOn, type Rule } from "../../core/rules/rule";
import { bindActions, valueOf } from "../../foundry/actions";
import { rolledOrder, type Combat5e, type Combatant5e } from "../../foundry/combat";
import { refuse } from "../../foundry/notify";
import { markAsAdded } from "../../foundry/rerender";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { addControl, combatantRows } from "../../foundry/tracker";
import { addInitiativeBonus, hasFinishedTurn } from "../../foundry/turn-order";
import { moveInitiative } from "../../game/actions";
import { hasActed, trackTurns } from "../../game/combat/turn-record";
import { trackerRendered } from "../../game/events/renders";
import {
  addressOf,
  COMBATANT_FIELDS,
  combatantAt,
  combatantName,
  combatOf,
  mayUse,
  nameAndAudienceOfCombatant,
  requireRuleFor,
  rerenderTrackerOnStatus,
  roundInPlay,
  type Address,
} from "./address";
import { endDelays, hasDelayed, initiativeGivenBack, planDelayRecord } from "./delays";
import { actingCombatantOf, boardOf } from "./slots/board";

const rowTemplate = template("initiative/row-select");
const numberTemplate = template("initiative/delay-to");

/** This choice in the list asks the user for a number. */
const ANY_VALUE = "number";

/** Subtracting this puts a combatant after others with the same number. The tracker rounds it away. */
const TIE_BREAK = 0.01;

const OPTIONS = {
  anyRound: { type: "boolean", initial: false },
  onePlace: { type: "boolean", initial: false },
  anyValue: { type: "boolean", initial: false, shown: ({ onePlace }) => !onePlace },
  forRound: { type: "boolean", initial: false },
} as const satisfies OptionSpecs;

const allowsAnyValue = (): boolean => youFirst.options.anyValue && !youFirst.options.onePlace;

/** With slots, it is also too late if someone else has already used the combatant's own slot. */
function isTooLate(combat: Combat5e, combatant: Combatant5e): boolean {
  const board = isOn("initiative-slots") ? boardOf(combat) : undefined;
  const round = board?.open ? board.coming.number : combat.round;
  if ((round > 1 && !youFirst.options.anyRound) || hasActed(combatant)) return true;
  if (youFirst.options.onePlace && hasDelayed(combatant, roundInPlay(combat))) return true;
  if (!board) return combat.started && hasFinishedTurn(combatant, round);
  const { seats } = board.open ? board.coming : board.progress;
  const settled = actingCombatantOf(board) === combatant ? seats.slice(0, -1) : seats;
  return settled.some((seat) => [seat.id, seat.combatant].includes(combatant.id ?? ""));
}

/** Returns the visible combatants that come after this one in its round. */
function combatantsAfter(combatant: Combatant5e): Combatant5e[] {
  const order = combatant.parent ? rolledOrder(combatant.parent, roundInPlay(combatant.parent)) : [];
  return order
    .slice(order.indexOf(combatant) + 1)
    .filter(({ hidden, isDefeated, initiative }) => !hidden && !isDefeated && initiative !== null);
}

/** A combatant may go after an ally. The options allow anyone who is visible, or only whoever is next. */
function mayFollow(combatant: Combatant5e, other: Combatant5e): boolean {
  if (youFirst.options.onePlace) return other === combatantsAfter(combatant)[0];
  if (other.hidden || other.isDefeated) return false;
  return youFirst.options.anyValue || (!!other.token && other.token.disposition === combatant.token?.disposition);
}

const isLower = (combatant: Combatant5e, other: Combatant5e): boolean =>
  youFirst.options.onePlace || (other.initiative ?? Infinity) < (combatant.initiative ?? -Infinity);

function justBelow(other: Combatant5e): number {
  const initiative = other.initiative ?? 0;
  if (!youFirst.options.onePlace) return initiative - 1;
  const next = combatantsAfter(other).find((each) => (each.initiative ?? 0) < initiative);
  return initiative - Math.min(TIE_BREAK, (initiative - (next?.initiative ?? -Infinity)) / 2);
}

function requireDelayer(address: Address, sender: Sender): Combatant5e {
  const combatant = requireOwner(sender, combatantAt(address));
  requireRuleFor(youFirst, combatant);
  if (isTooLate(combatOf(address), combatant))
    refuse(youFirst.options.anyRound ? "you-first.hasActed" : "you-first.tooLate");
  return combatant;
}

async function delay(combatant: Combatant5e, initiative: number, sender: Sender, ally?: Combatant5e): Promise<void> {
  const { name, whisper } = nameAndAudienceOfCombatant(combatant);
  const textData = { name, ally: ally && combatantName(ally), initiative: Math.round(initiative) };
  const consequence = new Consequence("you-first", { by: sender });
  const { onePlace, forRound } = youFirst.options;
  const givenBack = forRound ? (combatant.initiative ?? 0) - initiative : 0;
  moveInitiative(consequence, combatant, () => initiative);
  if ((onePlace || forRound) && combatant.parent)
    planDelayRecord(consequence, combatant, roundInPlay(combatant.parent), givenBack);
  await planAnnouncement(consequence, t(ally ? "you-first.done" : "you-first.delayed", textData), { whisper }).commit();
}

const requestYield = defineRequest({
  rule: "you-first",
  name: "letAllyGoFirst",
  schema: s.object({ ...COMBATANT_FIELDS, ally: s.string() }),
  async run({ ally: allyId, ...address }, sender) {
    const combatant = requireDelayer(address, sender);
    const ally = combatOf(address).combatants.get(allyId);
    if (!ally || !mayFollow(combatant, ally)) refuse("you-first.notAnAlly");
    if (!isLower(combatant, ally))
      refuse("you-first.notLower", { ally: combatantName(ally), name: combatantName(combatant, "owners") });
    await delay(combatant, justBelow(ally), sender, ally);
  },
});

const requestDelay = defineRequest({
  rule: "you-first",
  name: "delayTo",
  schema: s.object({ ...COMBATANT_FIELDS, initiative: s.number() }),
  async run({ initiative, ...address }, sender) {
    const combatant = requireDelayer(address, sender);
    if (!allowsAnyValue()) refuse("you-first.alliesOnly");
    if (initiative >= (combatant.initiative ?? -Infinity)) refuseNumber(combatant);
    const isTied = combatOf(address).combatants.some((other) => other.initiative === initiative);
    await delay(combatant, isTied ? initiative - TIE_BREAK : initiative, sender);
  },
});

const refuseNumber = ({ initiative }: Combatant5e): never =>
  refuse("you-first.notANumber", { initiative: Math.round(initiative ?? 0) });

export async function letAllyGoFirst(combatant: Combatant5e, ally: Combatant5e): Promise<void> {
  await requestYield({ ...addressOf(combatant), ally: addressOf(ally).combatant });
}

export async function delayTo(combatant: Combatant5e, initiative: number): Promise<void> {
  const address = addressOf(combatant);
  if (!Number.isFinite(initiative)) refuseNumber(combatant);
  await requestDelay({ ...address, initiative });
}

async function askForNumber(combatant: Combatant5e): Promise<void> {
  const answer = await foundry.applications.api.DialogV2.input({
    window: { title: t("you-first.name") },
    content: numberTemplate({ initiative: Math.round(combatant.initiative ?? 0) }).outerHTML,
    ok: { label: t("you-first.delay") },
  });
  if (answer) await delayTo(combatant, Number.parseFloat(String(foundry.utils.getProperty(answer, "initiative"))));
}

async function choose(combatant: Combatant5e, select: HTMLElement): Promise<void> {
  const choice = valueOf(select);
  Object.assign(select, { value: "" });
  if (choice === ANY_VALUE) await askForNumber(combatant);
  else if (choice) await requestYield({ ...addressOf(combatant), ally: choice });
}

function addDelayControls({ viewed: combat }: { viewed: Combat5e | null }, tracker: HTMLElement): void {
  const [{ anyRound, onePlace }, anyValue] = [youFirst.options, allowsAnyValue()];
  if (!combat || (combat.round > 1 && !anyRound)) return;
  for (const [combatant, controls] of combatantRows(combat, tracker)) {
    if (!combatant.isOwner || combatant.initiative === null || !mayUse(youFirst, combatant)) continue;
    const others = combat.turns
      .filter((other) => mayFollow(combatant, other) && isLower(combatant, other))
      .map((other) => ({
        id: other.id,
        label: t("you-first.choice", { name: combatantName(other, "me"), initiative: Math.round(justBelow(other)) }),
      }));
    if ((!others.length && !anyValue) || isTooLate(combat, combatant)) continue;
    const label = t(anyValue || onePlace ? "you-first.pickFreely" : "you-first.pick");
    const control = rowTemplate({
      label,
      others,
      icon: "fa-hourglass-start",
      action: "yieldTo",
      anyValue: anyValue && ANY_VALUE,
    });
    addControl(controls, markAsAdded(bindActions(control, { yieldTo: (select) => choose(combatant, select) })));
  }
}

export const youFirst: Rule<typeof OPTIONS> = defineRule({
  id: "you-first",
  order: 20,
  sets: { coromor: true, common: { options: { anyRound: true, anyValue: true } } },
  options: OPTIONS,
  appliesTo: "players",
  start(on) {
    trackTurns(on);
    on.stop(addInitiativeBonus(initiativeGivenBack));
    on(trackerRendered, addDelayControls);
    rerenderTrackerOnStatus(on);
  },
  onDisable: () => enqueue(endDelays),
});
