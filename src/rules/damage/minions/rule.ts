import { cardRendered } from "../../../core/cards/card";
import { renderNotes } from "../../../core/cards/notes";
import { defineRule, type On } from "../../../core/rules/rule";
import { creatureAt, type Creature, type Message5e } from "../../../dnd5e/documents";
import { bodyOf, targetsOf } from "../../../dnd5e/messages";
import { damageOn } from "../../../dnd5e/roll-cards";
import { rerenderMessage } from "../../../foundry/messages";
import { notify, showFailure } from "../../../foundry/notify";
import { addTokenTool } from "../../../foundry/scene-controls";
import { listOf, t } from "../../../foundry/text";
import { hitLinks } from "../../../game/combat/hits";
import { nameOf } from "../../../game/creatures/names";
import { requireDyingRules } from "../../../game/dying";
import { beforeUse } from "../../../game/events/activities";
import { beforeD20 } from "../../../game/events/d20";
import { damageSteps } from "../../../game/events/damage-roll";
import { beforeUpdate, created } from "../../../game/events/documents";
import { damageCalculating } from "../../../game/events/hit-points";
import { actorPrepared } from "../../../game/events/preparation";
import { tokenHudRendered } from "../../../game/events/renders";
import { sceneControlsBuilt } from "../../../game/events/world";
import { sheetBar } from "../../../game/ui/sheet-bar";
import { addHudSwitch } from "../../../game/ui/token-hud";
import { dealAverage } from "./average";
import {
  isMinion,
  isMonster,
  keepStoredHitPoints,
  prepareMinion,
  resetMinions,
  setMinions,
  toggleSelected,
} from "./mark";
import { attackMissed, minionsWhoSaved, spareMinion } from "./spared";

const ICON = "fa-chess-pawn";

function showSpared(damage: Message5e, card: HTMLElement): void {
  if (!game.user.isGM || !damageOn(damage).length) return;
  const line = (key: string, spared: Creature[]): string[] =>
    spared.length ? [t(key, { names: listOf(spared.map((minion) => nameOf(minion, "owners"))) })] : [];
  const targeted = targetsOf(damage).map(({ actor }) => creatureAt(actor));
  const lines = [
    ...line("minions.saved", minionsWhoSaved(damage)),
    ...line(
      "minions.missed",
      targeted.filter(isMinion).filter((minion) => attackMissed(minion, damage)),
    ),
  ];
  if (lines.length) bodyOf(card).append(renderNotes(lines.map((text) => ({ rule: "minions", text }))));
}

function showSave(save: Message5e): void {
  if (!game.user.isGM || !isMinion(save.getAssociatedActor())) return;
  const usage = save.getOriginatingMessage();
  [usage, ...usage.getAssociatedRolls("damage")].filter((card) => damageOn(card).length).forEach(rerenderMessage);
}

function addMinionControls(on: On): void {
  on(sceneControlsBuilt, (controls) => {
    if (game.user.isGM)
      addTokenTool(controls, {
        name: "houseRulesMinions",
        title: "minions.toggle",
        icon: ICON,
        run: () => toggleSelected().catch(showFailure),
      });
  });
  on(tokenHudRendered, ({ object: { actor } }, hud) => {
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
        hint: t("minions.hint"),
        pressed,
        place: pressed ? undefined : "menu",
        run: () => setMinions([actor], !pressed),
      });
  });
}

export const minions = defineRule({
  id: "minions",
  order: 100,
  sets: { club: true },
  options: { average: { type: "boolean", initial: true, rare: true } },
  needs: ["CONFIG.Actor.documentClass.prototype.calculateDamage"],
  start(on): void {
    on(actorPrepared, prepareMinion);
    resetMinions();
    on.stop(resetMinions);
    addMinionControls(on);
    on(beforeUpdate("Actor"), (actor, { changes }) => keepStoredHitPoints(actor, changes));
    requireDyingRules(on, isMinion);

    on.retain(hitLinks);
    on(damageCalculating, spareMinion);
    on(cardRendered.only("damage", "usage"), showSpared);
    on(created("ChatMessage").only("save"), showSave);
    // Skipping the dialog lets twenty minions save with one click.
    on(beforeD20.only("save"), ({ actor, config, dialog }) => {
      if (config.target && isMinion(actor)) dialog.configure ??= false;
    });

    if (minions.options.average) on(damageSteps.fix, dealAverage);
    on(beforeUse, ({ activity: { actor, activation }, cancel }) => {
      if (!isMinion(actor) || !["legendary", "mythic", "lair"].includes(activation.type)) return;
      // The GM cannot override this, except by unmarking the creature.
      notify("warn", t("minions.noLegends", { name: nameOf(actor, "me") }));
      cancel();
    });
  },
});
