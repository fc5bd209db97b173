import { allCreatures } from "../../../dnd5e/creatures";
import { creatureAt, type Activity, type Creature, type Message5e } from "../../../dnd5e/documents";
import { bodyOf, kindOf, targetsOf } from "../../../dnd5e/messages";
import { afterActorPrepared } from "../../../dnd5e/preparation";
import { formulaOf, hasDice, numeric, valueWith } from "../../../foundry/formula";
import { redrawMessage } from "../../../foundry/messages";
import { notify, showFailure } from "../../../foundry/notify";
import { addTokenTool, type SceneControls } from "../../../foundry/scene-controls";
import { listOf, t } from "../../../foundry/text";
import { defineRule, type On } from "../../../rulebook/rule";
import { cardDrawn } from "../../../play/cards/card";
import { beforeD20 } from "../../../play/moments/d20";
import {
  damageSteps,
  flavorOf,
  isDamage,
  type DamageInProgress,
  type Summand,
} from "../../../play/moments/damage-roll";
import { averageOf } from "../../../play/dice/values";
import { tokenHudDrawn } from "../../../play/moments/renders";
import { nameOf } from "../../../play/creatures/names";
import { drawNotes } from "../../../play/cards/notes";
import { sheetBar } from "../../../play/interface/sheet-bar";
import { addHudSwitch } from "../../../play/interface/token-hud";
import {
  isMinion,
  isMonster,
  keepStoredHitPoints,
  minionFlag,
  prepareMinion,
  setMinions,
  toggleSelected,
} from "./mark";
import { minionsMissed, minionsWhoSaved, spareMinion } from "./spared";

const ICON = "fa-chess-pawn";

/** Rounded down before any doubling, so that a critical is twice the usual number. */
function averageDamage(summands: Summand[]): number {
  const sum = (doubled: boolean): number =>
    summands
      .filter((summand) => !!summand.doubled === doubled)
      .reduce((total, { terms, negative }) => total + (negative ? -1 : 1) * valueWith(terms, averageOf), 0);
  return 2 * Math.floor(sum(true)) + Math.floor(sum(false));
}

function dealAverage({ actor, parts, note }: DamageInProgress): void {
  if (!isMinion(actor)) return;
  for (const part of parts) {
    const damage = part.summands.filter((summand) => isDamage(part, summand));
    const dice = damage.filter(({ terms }) => hasDice(terms)).map(({ terms }) => formulaOf(terms));
    if (!dice.length) continue;
    const fixed = [...new Set(damage.map(flavorOf))].map((flavor): Summand => {
      const value = Math.max(0, averageDamage(damage.filter((summand) => flavorOf(summand) === flavor)));
      return { terms: [numeric(value, flavor)], negative: false, origin: "normal" };
    });
    part.summands = [...fixed, ...part.summands.filter((summand) => !damage.includes(summand))];
    note(t("minions.average", { dice: listOf(dice) }));
  }
}

function refuseLegendaryActions({ actor, activation }: Activity): boolean {
  if (!isMinion(actor) || !["legendary", "mythic", "lair"].includes(activation.type)) return true;
  notify("warn", t("minions.noLegends", { name: nameOf(actor) }));
  return false;
}

function showSpared(message: Message5e, card: HTMLElement): void {
  if (!game.user.isGM || kindOf(message) !== "damage") return;
  const line = (key: string, spared: Creature[]): string[] =>
    spared.length ? [t(key, { names: listOf(spared.map((minion) => nameOf(minion, "owners"))) })] : [];
  const targeted = targetsOf(message).map(({ actor }) => creatureAt(actor));
  const lines = [
    ...line("minions.saved", minionsWhoSaved(message)),
    ...line("minions.missed", minionsMissed(message, targeted)),
  ];
  if (lines.length) bodyOf(card).append(drawNotes(lines.map((text) => ({ rule: "minions", text }))));
}

function offerMarking(on: On): void {
  on.hook("getSceneControlButtons", (controls: SceneControls) => {
    if (game.user.isGM)
      addTokenTool(controls, {
        name: "houseRulesMinions",
        title: "minions.toggle",
        icon: ICON,
        run: () => toggleSelected().catch(showFailure),
      });
  });
  on(tokenHudDrawn, ({ object: { actor } }, hud) => {
    if (!game.user.isGM || !isMonster(actor)) return;
    addHudSwitch(hud, {
      id: "minion",
      icon: ICON,
      state: () => ({ label: t("minions.toggle"), pressed: isMinion(actor) }),
      run: () => toggleSelected(actor),
    });
  });
  on(sheetBar, (actor, add) => {
    const pressed = isMinion(actor);
    if (game.user.isGM && isMonster(actor))
      add({
        id: "minion",
        icon: ICON,
        label: t("minions.one"),
        hint: t("minions.summary"),
        pressed,
        run: () => setMinions(actor, !pressed),
      });
  });
}

function prepareAllAgain(): void {
  for (const actor of game.ready ? allCreatures() : []) if (minionFlag.get(actor)) actor.reset();
}

export const minions = defineRule({
  id: "minions",
  order: 100,
  sets: { club: true },
  needs: ["CONFIG.Actor.documentClass.prototype.calculateDamage"],
  init: () => afterActorPrepared(prepareMinion),
  start(on) {
    prepareAllAgain();
    on.stop(prepareAllAgain);
    offerMarking(on);
    on.hook("preUpdateActor", keepStoredHitPoints);
    on.hook("dnd5e.preCalculateDamage", spareMinion);
    on.hook("dnd5e.preUseActivity", refuseLegendaryActions);
    on(damageSteps.fix, dealAverage);
    // Twenty minions save with one click, not twenty dialogs.
    on(
      beforeD20,
      ({ kind, actor, config, dialog }) =>
        void (kind === "save" && config.target && isMinion(actor) && (dialog.configure ??= false)),
    );
    on(cardDrawn, showSpared);
    on.hook("createChatMessage", (message: Message5e) => {
      if (!game.user.isGM || kindOf(message) !== "save" || !isMinion(message.getAssociatedActor())) return;
      message.getOriginatingMessage().getAssociatedRolls("damage").forEach(redrawMessage);
    });
  },
});
