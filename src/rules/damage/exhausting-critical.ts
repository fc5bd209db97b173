import { cardRendered } from "../../core/cards/card";
import { notesFlag, renderNotes } from "../../core/cards/notes";
import { Consequence } from "../../core/consequences/consequence";
import { undoBlockReason } from "../../core/consequences/reversing";
import { extendUndo, type UndoContext } from "../../core/consequences/undo-extensions";
import { defineRequest, requireOwner } from "../../core/requests";
import { defineRule, ruleName } from "../../core/rules/rule";
import {
  attackForDamage,
  attackIdFlag,
  damageAfter,
  hitsAnyTarget,
  isAttackResolved,
  replacedByFlag,
} from "../../dnd5e/attack-cards";
import { damageConfigAfter } from "../../dnd5e/attacks";
import { suggestCritical } from "../../dnd5e/criticals";
import { isCharacter, type Creature, type Message5e } from "../../dnd5e/documents";
import { strikeThroughDamage, systemRollMethodsOf } from "../../dnd5e/merging";
import { bodyOf } from "../../dnd5e/messages";
import { attackOn, damageOn } from "../../dnd5e/roll-cards";
import { flagCard } from "../../dnd5e/rolls";
import { MessageIndex } from "../../foundry/message-index";
import { refuse } from "../../foundry/notify";
import { confirm } from "../../foundry/open-windows";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { addExhaustion, resistsStatus } from "../../game/actions";
import { attackOfRider, damageOfHit, hitLinkFlag, hitLinks } from "../../game/combat/hits";
import { exhaustionOf, exhaustionOwed, exhaustionWouldKill } from "../../game/creatures/exhaustion";
import { nameOf } from "../../game/creatures/names";
import { beforeDamage, damageSteps, type PendingDamage } from "../../game/events/damage-roll";
import { isDeclaredNonLethal, madeCriticalFlag } from "./declarations";
import { keepRolledDice, skipRerollsOfKeptDice } from "./kept-dice";
import { nonLethal } from "./non-lethal/rule";
import { addOpenAttackButtons } from "./open-attacks";
import { isCriticalHit } from "./riders";

const ID = "exhausting-critical";

export const describeCriticalCost = (levels: number): string => t(`exhausting-critical.levels.${levels}`);

const isPlainHit = (attack: Message5e): boolean => hitsAnyTarget(attack) && !isCriticalHit(attack);

/** Returns the attacker, if it is a player character who may still make this attack critical. */
function attackerOf(attack: Message5e): Creature | undefined {
  const actor = attackOn(attack) && attack.getAssociatedActor();
  return isCharacter(actor) && isPlainHit(attack) && !isAttackResolved(attack) && !resistsStatus(actor, "exhaustion")
    ? actor
    : undefined;
}

/** Resolves to false if the attack had already been made critical. */
const requestCritical = defineRequest({
  rule: ID,
  name: "makeCritical",
  schema: s.object({ attack: s.string() }),
  worksWithoutGM: true,
  async run({ attack: id }, sender): Promise<boolean> {
    const attack = game.messages.get(id) ?? refuse("exhausting-critical.notNow");
    if (madeCriticalFlag.get(attack)) return false;
    const actor = requireOwner(sender, attackerOf(attack) ?? refuse("exhausting-critical.notNow"));
    const consequence = new Consequence(ID, { by: sender });
    addExhaustion(consequence, actor, exhaustingCritical.options.levels);
    await consequence.setFlag(attack, madeCriticalFlag, true).attachUndoTo(attack).commit();
    return true;
  },
});

function warningsFor(actor: Creature, attack: Message5e): string[] {
  const { levels } = exhaustingCritical.options;
  const has = { name: nameOf(actor, "me"), levels: exhaustionOf(actor), owed: exhaustionOwed(actor) };
  const wouldBeLethal = nonLethal.on && nonLethal.options.criticalsKill && isDeclaredNonLethal(actor, attack);
  return [
    ...(exhaustionWouldKill(actor, levels)
      ? [t("exhausting-critical.wouldKill", { ...has, more: t(`exhausting-critical.more.${levels}`) })]
      : []),
    ...(wouldBeLethal ? [t("exhausting-critical.wouldBeLethal")] : []),
  ];
}

/** Makes a hit critical in exchange for exhaustion. It asks first if that would kill someone. */
export async function makeCritical(attack: Message5e): Promise<void> {
  const actor = attackerOf(attack);
  const warnings = actor?.isOwner ? warningsFor(actor, attack) : [];
  if (warnings.length && !(await confirm(ruleName(ID), [...warnings, t("exhausting-critical.sure")].join(" ")))) return;
  const wasMadeCritical = await requestCritical({ attack: attack.id ?? "" });
  // Some modules roll the damage together with the attack, before the player can choose.
  const activity = attack.getAssociatedActivity();
  if (!wasMadeCritical || !activity || !damageOn(attack).length) return;
  const config = { ...damageConfigAfter(attack), isCritical: true, upgrades: attack.id ?? "" };
  const [message, hit] = [{}, hitLinkFlag.get(attack)];
  if (hit) flagCard(message, hitLinkFlag, hit);
  await systemRollMethodsOf(activity).rollDamage(config, { configure: false }, message);
}

const madeCriticalBySpeaker = new MessageIndex((card) => (madeCriticalFlag.get(card) ? card.speaker.actor : undefined));

function isMadeCritical({ activity, config }: PendingDamage): boolean {
  if (config.upgrades) return true;
  if (!madeCriticalBySpeaker.get(activity?.actor?.id).length) return false;
  return !!madeCriticalFlag.get(attackForDamage(config) ?? attackOfRider(activity));
}

/** Returns the damage cards that were rolled as critical because this attack was made critical. */
function criticalDamageOf(attack: Message5e): Message5e[] {
  const linked = damageOfHit.get(attackIdFlag.get(attack)?.id);
  const isCriticalDamage = (card: Message5e): boolean =>
    card !== attack && !replacedByFlag.get(card) && !!notesFlag.get(card)?.some(({ rule }) => rule === ID);
  return [...new Set([...linked, ...damageAfter(attack)])].filter(isCriticalDamage);
}

function blockReasonToUndo({ card, record, user }: UndoContext): string | undefined {
  if (record.rule !== ID || user.isGM) return undefined;
  const isUsed = criticalDamageOf(card).length > 0 || damageAfter(card).some((damage) => damage !== card);
  return isUsed ? t("exhausting-critical.used") : undefined;
}

extendUndo({
  plan({ card, record }, changes) {
    for (const damage of record.rule === ID ? criticalDamageOf(card) : []) changes.setFlag(damage, replacedByFlag, ID);
  },
});

export const exhaustingCritical = defineRule({
  id: ID,
  order: 70,
  sets: { coromor: true },
  options: { levels: { type: "number", initial: 2, min: 1, max: 5 } },
  start(on): void {
    const { levels } = exhaustingCritical.options;
    const made = (): string => t("exhausting-critical.made", { price: describeCriticalCost(levels) });
    const label = t("exhausting-critical.button", { levels });
    const hint = t("exhausting-critical.summary", { price: describeCriticalCost(levels) });
    on.retain(hitLinks);
    addOpenAttackButtons(on, (attack, attacker) => {
      if (!isCharacter(attacker) || !isPlainHit(attack)) return [];
      return [{ action: "makeCritical", label, hint, run: () => makeCritical(attack) }];
    });
    on(cardRendered.only("attack", "usage"), (attack, card) => {
      if (!madeCriticalFlag.get(attack)) return;
      bodyOf(card).append(renderNotes([{ rule: ID, text: made() }]));
      if (damageOn(attack).some((roll) => !roll.isCritical)) strikeThroughDamage(card);
    });
    on(beforeDamage, (damage) => {
      if (isMadeCritical(damage)) suggestCritical(damage.config, damage.dialog);
    });
    on(damageSteps.replace, keepRolledDice);
    on(damageSteps.fix, skipRerollsOfKeptDice);
    on(damageSteps.critical, (damage) => {
      if (isMadeCritical(damage)) damage.note(made());
    });
    on.answer(undoBlockReason, blockReasonToUndo);
  },
});
