import { damageAfter, latestAttack } from "../../../dnd5e/attack-cards";
import { attackRollOf, isMelee, isMeleeAttack } from "../../../dnd5e/attacks";
import { isCreature, type Activity, type Actor5e, type Item5e, type Message5e } from "../../../dnd5e/documents";
import { kindOf } from "../../../dnd5e/messages";
import { flagCard, type DamageRoll } from "../../../dnd5e/rolls";
import { itemTab } from "../../../dnd5e/sheets";
import { bindActions, isChecked } from "../../../foundry/actions";
import { Flag } from "../../../foundry/flags";
import { hasDice, numeric } from "../../../foundry/formula";
import { redrawMessage } from "../../../foundry/messages";
import { mark } from "../../../foundry/redraw";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { touches } from "../../../foundry/updates";
import { defineRule } from "../../../rulebook/rule";
import { announce } from "../../../play/cards/announcement";
import { damageSteps, flavorOf, isDamage, type DamageInProgress } from "../../../play/moments/damage-roll";
import { fallSteps } from "../../../play/falling";
import { itemSheetDrawn, type Sheet } from "../../../play/moments/renders";
import { audienceOf, nameOf } from "../../../play/creatures/names";
import { sheetBar } from "../../../play/interface/sheet-bar";
import { targetedTokens } from "../../../play/space";
import { madeCriticalFlag, mercyFlag } from "../declarations";
import { offerOnOpenAttacks } from "../open-attacks";
import { addToAttack, addToSheet, storeMercy, whyNot } from "./declaring";
import * as s from "../../../foundry/schema";

/** On a damage roll's card: whom it cannot kill. `true` is anyone. Stored with the roll, so never decided after it. */
const sparesFlag = new Flag("spares", s.unchecked<true | string[]>());
const unfitFlag = new Flag("unfit", s.boolean());

const unfitTemplate = template("damage/unfit");

/** Sneak Attack and its like are rolled on their own, and belong to the creature's latest attack. */
const attackUnder = (actor: Actor5e, activity: Activity): Message5e | undefined =>
  activity.type === "damage" ? latestAttack(actor) : undefined;

function declaredFor(actor: Actor5e, rider: Message5e | undefined): true | string[] | undefined {
  const { once, against = [] } = mercyFlag.get(actor) ?? {};
  const targeted = targetedTokens().map((token) => token.actor?.uuid);
  const standing = against.map(({ uuid }) => uuid).filter((uuid) => !targeted.length || targeted.includes(uuid));
  const earlier =
    rider &&
    damageAfter(rider)
      .map((damage) => sparesFlag.get(damage))
      .find(Boolean);
  return once || earlier || (standing.length ? standing : undefined);
}

function holdBack({ actor, activity, parts, critical, config, message, note }: DamageInProgress): void {
  if (
    !isCreature(actor) ||
    !activity ||
    !parts.some((part) => part.summands.some((summand) => isDamage(part, summand)))
  )
    return;
  const attack = attackUnder(actor, activity);
  const spares = declaredFor(actor, attack);
  if (!spares) return;

  const melee = attack ? isMeleeAttack(attack) : activity.type === "attack" && isMelee(activity, config.attackMode);
  const wasCritical = critical || (attack && (attackRollOf(attack)?.isCritical || madeCriticalFlag.get(attack)));
  const reason =
    whyNot(actor) ??
    (wasCritical ? "non-lethal.critical" : !melee && nonLethal.options.meleeOnly && "non-lethal.meleeOnly");
  if (reason) return note(t(reason, { name: nameOf(actor) }));

  flagCard(message, sparesFlag, spares);
  note(t("non-lethal.note"));
  const base = parts[config.rolls.findIndex((roll) => roll.base)];
  const dice = base?.summands.find(({ terms }) => hasDice(terms));
  // With nobody targeted, a standing declaration cannot tell that this blow is at the creature it names.
  if (!dice || !unfitFlag.get(activity.item) || (spares !== true && !targetedTokens().length)) return;
  dice.terms = [numeric(1, flavorOf(dice))];
  note(t("non-lethal.unfitNote"));
}

/** A rider that is rolled first leaves the declaration for the blow itself. */
async function useUpDeclaration([roll]: DamageRoll[], data?: { subject?: Activity }): Promise<void> {
  const { subject } = data ?? {};
  const actor = subject?.actor;
  if (!actor?.isOwner || !roll?.parent || kindOf(roll.parent) !== "damage" || !mercyFlag.get(actor)?.once) return;
  const attack = subject && attackUnder(actor, subject);
  if (!attack || damageAfter(attack).length > 1) await storeMercy(actor, (mercy) => ({ ...mercy, once: undefined }));
}

function offerUnfit({ document: item }: Sheet<Item5e>, sheet: HTMLElement): void {
  const unfit = !!unfitFlag.get(item);
  if (item.type !== "weapon" || !(game.user.isGM || unfit)) return;
  const field = bindActions(unfitTemplate({ unfit, locked: !game.user.isGM }), {
    unfit: (box) => unfitFlag.set(item, isChecked(box) || undefined),
  });
  itemTab(sheet, "details")?.append(mark(field));
}

export const nonLethal = defineRule({
  id: "non-lethal",
  order: 80,
  sets: { coromor: true },
  options: { meleeOnly: { type: "boolean", initial: true } },
  start(on) {
    on(sheetBar, addToSheet);
    offerOnOpenAttacks(on, (attack, attacker, add) => {
      if (!nonLethal.options.meleeOnly || isMeleeAttack(attack)) addToAttack(attack, attacker, add);
    });
    on(itemSheetDrawn, offerUnfit);
    on(damageSteps.replace, holdBack);
    on.hook("dnd5e.rollDamage", useUpDeclaration);
    on.hook("updateActor", (actor: Actor5e, changes: object) => {
      if (actor.isOwner && touches(changes, mercyFlag.path)) redrawMessage(latestAttack(actor));
    });
    on(fallSteps.blow, ({ actor, message, knockOut }) => {
      const spares = sparesFlag.get(message);
      if (spares === true || spares?.includes(actor.uuid)) knockOut();
    });
    on(fallSteps.changed, async (actor, { news }) => {
      if (news.includes("knockedOut"))
        await announce("non-lethal", t("non-lethal.knockedOut", { name: nameOf(actor) }), {
          whisper: audienceOf(actor),
        });
    });
  },
});
