import { planAnnouncement } from "../../core/cards/announcement";
import { cardRendered } from "../../core/cards/card";
import { notesFlag } from "../../core/cards/notes";
import { Consequence } from "../../core/consequences/consequence";
import { defineRule } from "../../core/rules/rule";
import { activitiesOf, itemOf, type Activity, type Actor5e, type Item5e, type Message5e } from "../../dnd5e/documents";
import { concentrationOn, hasLostConcentration, summonerOf } from "../../dnd5e/effects";
import { hasIdentifier } from "../../dnd5e/inventory";
import { bodyOf } from "../../dnd5e/messages";
import type { DamageRoll } from "../../dnd5e/rolls";
import { spendsSlot, type Usage } from "../../dnd5e/spell-use";
import { bindActions } from "../../foundry/actions";
import { Flag } from "../../foundry/flags";
import { evaluateFixed, normalizeFormula } from "../../foundry/formula";
import { rerenderMessage } from "../../foundry/messages";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { Counter } from "../../game/creatures/counter";
import { afterUse, beforeConsumption, type Use } from "../../game/events/activities";
import { damageRolled, damageSteps, type DamageInProgress, type RolledDamage } from "../../game/events/damage-roll";
import { updated } from "../../game/events/documents";
import { diceSettled } from "../../game/rolls/dice-so-nice";
import { showRuling } from "../../game/ui/ruling";

const ID = "healing-spirit";

/** A higher limit is shown without pips. */
const MOST_PIPS = 20;

/** The caster's latest spirit, with the id of its usage card and the number of times that it has healed. */
const spiritSchema = s.object({ card: s.optional(s.nullable(s.string())), healings: s.integer({ min: 0 }) });

const spiritFlag = new Flag("healingSpirit", spiritSchema, { removedFromDuplicates: true });
const counterTemplate = template("rulings/spirit");

/** The counter's period is the id of the usage card. */
const healings = new Counter<string | null | undefined>({
  read(caster) {
    const spirit = spiritFlag.get(caster);
    return spirit && { count: spirit.healings, period: spirit.card };
  },
  changes: ({ count, period }) => ({ [spiritFlag.path]: { card: period, healings: count } }),
});

const freshCastings = new WeakSet<Usage>();

const isTheSpell = (item: Item5e): boolean => hasIdentifier(item, ID);

/** An activity's roll data has the spellcasting modifier as `@mod`. */
function limitOf(spell: Item5e): number {
  const data = (activitiesOf(spell)[0] ?? spell).getRollData();
  return Math.max(1, evaluateFixed(healingSpirit.options.limit, data));
}

/** Returns "its tenth healing", or the formula as it was typed. */
export function lastHealing(limit: string): string {
  const formula = normalizeFormula(limit);
  if (/^([1-9]|10)$/.test(formula)) return t("healing-spirit.nth", { nth: t(`healing-spirit.ordinals.${formula}`) });
  return t("healing-spirit.many", { limit: formula.replaceAll(/@mod\b/g, t("healing-spirit.modifier")) });
}

/** Returns the caster's spell if these rolls are its healing, whether the caster or a summoned spirit rolls it. */
function spellOfHealing(activity: Activity | undefined, rolls: DamageRoll[]): Item5e | undefined {
  if (!rolls.some(({ options }) => options.type === "healing")) return undefined;
  const item = [activity?.item, summonerOf(activity?.actor)].find((each) => each && isTheSpell(each));
  return item && (itemOf(item.actor, item.id) ?? item);
}

/** Using the spell again without a slot, while it lasts, is the same spirit healing again. */
function noteWhetherFresh({ activity: { item, actor }, usage }: Use): void {
  if (!isTheSpell(item) || !actor) return;
  const isOver = (healings.current(actor)?.count ?? Infinity) >= limitOf(item) || hasLostConcentration(item);
  if (isOver || spendsSlot(usage)) freshCastings.add(usage);
}

async function begin({ activity: { item, actor }, usage, card }: Use & { card?: Message5e }): Promise<void> {
  if (!isTheSpell(item) || !actor) return;
  await healings.set(actor, { period: card?.id, count: freshCastings.has(usage) ? 0 : healings.get(actor) });
}

function numberHealing({ activity, parts, note, refuse }: DamageInProgress): void {
  const rolls = parts.map(({ roll }) => roll);
  const spell = spellOfHealing(activity, rolls);
  if (!spell?.actor) return;
  const number = healings.get(spell.actor) + 1;
  const limit = limitOf(spell);
  if (number > limit && refuse(t("healing-spirit.refused", { limit }))) return;
  note(t("healing-spirit.number", { number, of: limit }));
}

async function planEnd(spell: Item5e, caster: Actor5e, roll: Message5e | undefined): Promise<Consequence> {
  await diceSettled(roll);
  // The players may not have recognized a spell that the GM cast.
  const whisper = caster.hasPlayerOwner ? (roll?.whisper as string[] | undefined) : [game.user.id];
  const ending = new Consequence(ID, { by: game.user, rolled: true });
  const concentration = concentrationOn(spell);
  if (concentration) ending.delete(concentration);
  return planAnnouncement(ending, t("healing-spirit.ended", { limit: limitOf(spell) }), { speaker: caster, whisper });
}

async function countHealing({ activity, rolls, card }: RolledDamage): Promise<void> {
  const spell = spellOfHealing(activity, rolls);
  const caster = spell?.actor;
  if (!spell || !caster?.isOwner) return;
  const next = { period: healings.current(caster)?.period, count: healings.get(caster) + 1 };
  const isLast = next.count === limitOf(spell);
  await healings.set(caster, next, isLast ? async () => planEnd(spell, caster, await card()) : undefined);
}

function showCount(message: Message5e, card: HTMLElement): void {
  // If another rule has masked the card, the rule's note is gone, and the count must stay hidden too.
  const isCasting =
    notesFlag.get(message)?.some(({ rule }) => rule === ID) && card.querySelector(`[data-rule="${ID}"]`);
  const spell = isCasting ? message.getAssociatedItem() : undefined;
  const caster = spell?.actor;
  const spirit = spiritFlag.get(caster);
  if (!spell || !caster || !spirit || spirit.card !== message.id) return;
  const count = spirit.healings;
  const limit = limitOf(spell);
  const counter = counterTemplate({
    pips: Array.from({ length: limit > MOST_PIPS ? 0 : limit }, (_, index) => index < count),
    text: count < limit ? t("healing-spirit.count", { healings: count, of: limit }) : t("healing-spirit.over"),
    mayTakeBack: game.user.isGM && count > 0,
  });
  bodyOf(card).append(
    bindActions(counter, { takeBack: () => healings.set(caster, { period: spirit.card, count: count - 1 }) }),
  );
}

export const healingSpirit = defineRule({
  id: ID,
  order: 450,
  sets: { sylvania: true },
  options: { limit: { type: "formula", initial: "10", fixed: true } },
  start(on): void {
    showRuling(on, isTheSpell, {
      rule: ID,
      text: t("healing-spirit.summary", { last: lastHealing(healingSpirit.options.limit) }),
    });
    on(beforeConsumption, noteWhetherFresh);
    on(afterUse, begin);
    on(damageSteps.replace, numberHealing);
    on(damageRolled, countHealing);
    on(cardRendered.only("usage", "other"), showCount);
    on(updated("Actor"), (actor, { changes }) => {
      if (spiritFlag.isIn(changes)) rerenderMessage(game.messages.get(spiritFlag.get(actor)?.card ?? ""));
    });
  },
});
