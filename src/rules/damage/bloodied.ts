import { runGuarded } from "../../core/rules/errors";
import { defineRule } from "../../core/rules/rule";
import { bloodiedEffect, restoreSystemBloodied, SYSTEM_BLOODIED_ID } from "../../dnd5e/bloodied";
import { creaturesWhere, type ActorSource } from "../../dnd5e/creatures";
import { isCreature, type Actor5e, type Creature } from "../../dnd5e/documents";
import { documentAt, read } from "../../foundry/lookup";
import { t } from "../../foundry/text";
import { beforeCreate, changed, updated, type DocumentEvent } from "../../game/events/documents";
import { sheetBar } from "../../game/ui/sheet-bar";

const MARKER_ID = "houseRulesBloody";

const writes = new foundry.utils.Semaphore(1);

const thresholdOf = (maximum: number): number => Math.floor((maximum * bloodied.options.percent) / 100);

const bloodiedValue = (actor: Creature): number => thresholdOf(actor.system.attributes.hp.effectiveMax);

const isBloodied = (actor: Creature): boolean =>
  bloodiedValue(actor) > 0 && actor.system.attributes.hp.value <= bloodiedValue(actor);

async function writeMarker(actor: Creature): Promise<void> {
  if (!documentAt(actor.uuid)) return;
  const isOurs = bloodied.appliesTo(actor);
  const isWanted = isOurs && isBloodied(actor);
  const unwanted = [...(isOurs ? [SYSTEM_BLOODIED_ID] : []), ...(isWanted ? [] : [MARKER_ID])];
  const present = unwanted.filter((id) => actor.effects.has(id));
  if (present.length) await actor.deleteEmbeddedDocuments("ActiveEffect", present);
  if (present.length && !isOurs) await restoreSystemBloodied(actor);
  if (isWanted && !actor.effects.has(MARKER_ID))
    await actor.createEmbeddedDocuments("ActiveEffect", [bloodiedEffect(MARKER_ID)], { keepId: true });
}

/** The writes are queued, because one change can arrive through several hooks. */
const setMarker = (actor: Creature): Promise<unknown> => writes.add(writeMarker, actor);

interface Changed {
  parent?: Changed | null;
  pack?: string | null;
}

/**
 * Items and effects can change the maximum too. The active GM sets the marker, or else the user who made the change.
 */
function follow(document: Changed, { isMine }: DocumentEvent): Promise<unknown> | undefined {
  const isWriter = game.users.activeGM ? game.user.isActiveGM : isMine;
  const actor = isWriter && !document.pack && [document, document.parent, document.parent?.parent].find(isCreature);
  return actor ? setMarker(actor) : undefined;
}

/** An unlinked token with no hit points and no marker of its own shows its base actor's, and needs no update. */
function mayNeedMarking(source: ActorSource, base?: Actor5e): boolean {
  const hasMarker = source.effects?.some(({ _id }) => _id === MARKER_ID || _id === SYSTEM_BLOODIED_ID);
  if (hasMarker || !isCreature(base)) return true;
  const own = read(source, "system.attributes.hp") as Partial<Creature["system"]["attributes"]["hp"]> | undefined;
  if (!own) return false;
  const { value, max, tempmax } = { ...base.system.attributes.hp, ...own };
  return isBloodied(base) || value <= thresholdOf(max + (tempmax ?? 0));
}

async function markAll(): Promise<void> {
  for (const actor of creaturesWhere(mayNeedMarking)) await setMarker(actor);
}

export const bloodied = defineRule({
  id: "bloodied",
  order: 90,
  sets: { club: true },
  appliesTo: "everyone",
  options: { percent: { type: "number", initial: 50, min: 5, max: 95, step: 5 } },
  needs: ["CONFIG.DND5E.bloodied.img"],
  start(on): void {
    on(beforeCreate("ActiveEffect"), ({ id, parent }, { cancel }) => {
      if (id === SYSTEM_BLOODIED_ID && isCreature(parent) && bloodied.appliesTo(parent)) cancel();
    });
    on(updated("Actor"), follow);
    on(changed("Item", "ActiveEffect"), follow);
    on(sheetBar, (actor, add) => {
      const value = bloodiedValue(actor);
      const isNow = isBloodied(actor);
      const label = t(isNow ? "bloodied.now" : "bloodied.at", { value });
      if (value > 0) add({ id: "bloodied", icon: "fa-droplet", label, place: isNow ? "first" : "menu" });
    });
    // This is not in `onEnable`, because changing the options also changes who is bloodied.
    if (game.ready && game.user.isActiveGM) runGuarded("bloodied", markAll);
  },
  onDisable: markAll,
});
