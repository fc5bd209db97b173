import { bloodiedEffect, restoreSystemBloodied, SYSTEM_BLOODIED_ID } from "../../dnd5e/bloodied";
import { allCreatures } from "../../dnd5e/creatures";
import { isCreature, type Creature } from "../../dnd5e/documents";
import { changesTo } from "../../foundry/hooks";
import { documentAt } from "../../foundry/lookup";
import { Queue } from "../../foundry/queue";
import { t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import { sheetBar } from "../../play/interface/sheet-bar";

const MARKER_ID = "houseRulesBloody";

const writes = new Queue();

const bloodiedValue = (actor: Creature): number => Math.floor(actor.system.attributes.hp.effectiveMax / 2);

const isBloodied = (actor: Creature): boolean =>
  bloodiedValue(actor) > 0 && actor.system.attributes.hp.value <= bloodiedValue(actor);

/** One at a time, since a single change can come through several hooks. */
function setMarker(actor: Creature): Promise<void> {
  return writes.add(async () => {
    if (!documentAt(actor.uuid)) return;
    const wanted = bloodied.on && isBloodied(actor);
    const unwanted = [bloodied.on && SYSTEM_BLOODIED_ID, !wanted && MARKER_ID].filter(
      (id): id is string => !!id && actor.effects.has(id),
    );
    if (unwanted.length) await actor.deleteEmbeddedDocuments("ActiveEffect", unwanted);
    if (wanted && !actor.effects.has(MARKER_ID))
      await actor.createEmbeddedDocuments("ActiveEffect", [bloodiedEffect(MARKER_ID) as never], { keepId: true });
  });
}

interface Changed {
  parent?: Changed | null;
  pack?: string | null;
}

/** Items and effects can change the maximum too. Whoever made the change sets the marker. */
function follow(document: Changed, ...rest: unknown[]): Promise<void> | undefined {
  const actor = [document, document.parent, document.parent?.parent].find(isCreature) as Creature | undefined;
  return actor && !document.pack && rest.at(-1) === game.user.id ? setMarker(actor) : undefined;
}

export const bloodied = defineRule({
  id: "bloodied",
  order: 90,
  sets: { club: true },
  needs: ["CONFIG.DND5E.bloodied.img"],
  start(on) {
    on.hook("preCreateActiveEffect", ({ id }: { id: string }) => id !== SYSTEM_BLOODIED_ID);
    on.hook(["updateActor", ...changesTo("Item", "ActiveEffect")], follow);
    on(sheetBar, (actor, add) => {
      const value = bloodiedValue(actor);
      if (value > 0)
        add({
          id: "bloodied",
          icon: "fa-droplet",
          label: t(isBloodied(actor) ? "bloodied.now" : "bloodied.at", { value }),
        });
    });
  },
  async adopt() {
    for (const actor of allCreatures()) await setMarker(actor);
  },
  async release() {
    for (const actor of allCreatures().filter(({ effects }) => effects.has(MARKER_ID))) {
      await setMarker(actor);
      await restoreSystemBloodied(actor);
    }
  },
});
