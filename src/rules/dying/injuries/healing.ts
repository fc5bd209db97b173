// After magical healing, the GM is asked once for each injury whether it is cured. This waits until combat ends.
import { ApprovalCard } from "../../../core/cards/approval-card";
import { extendUndo } from "../../../core/consequences/undo-extensions";
import { enqueue } from "../../../core/requests";
import type { On } from "../../../core/rules/rule";
import { creaturesWhere } from "../../../dnd5e/creatures";
import { type Actor5e, isCreature } from "../../../dnd5e/documents";
import type { Effect5e } from "../../../dnd5e/effects";
import { isMagicalRoll } from "../../../dnd5e/spell-use";
import { currentFormAt, originalOf, uniqueCreatures } from "../../../dnd5e/transformation";
import { update } from "../../../foundry/flags";
import { gmIds } from "../../../foundry/messages";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { combatLeft, inCombat } from "../../../game/combat/combats";
import { nameOf } from "../../../game/creatures/names";
import { updated } from "../../../game/events/documents";
import { damageApplied } from "../../../game/events/hit-points";
import { gmTookOver } from "../../../game/events/world";
import { injuriesOf, injuryFlag } from "./effects";
import { RULE } from "./options";

const injuriesAt = (actor: Actor5e, stage: "fresh" | "healed"): Effect5e[] =>
  injuriesOf(actor).filter((effect) => injuryFlag.get(effect)?.stage === stage);

const setStage = (effect: Effect5e, stage: "healed" | "asked"): Promise<void> =>
  update(effect, { [`${injuryFlag.path}.stage`]: stage });

const cureCard = new ApprovalCard({
  kind: "cure",
  schema: s.object({
    actor: s.string(),
    effect: s.string(),
    text: s.string(),
    cure: s.string(),
    verdict: s.optional(s.string()),
  }),
  rule: RULE,
  icon: "fa-hand-holding-medical",
  template: "dying/cure",
  isOpen: ({ verdict }) => !verdict,
  view: (data) => data,
  decisions: {
    stays: { decide: (data) => ({ ...data, verdict: t("lingering-injuries.stayed") }) },
    goes: {
      decide(data, { consequence }) {
        const effect = currentFormAt(data.actor)?.effects.get(data.effect);
        if (effect) consequence.delete(effect);
        return { ...data, verdict: t("lingering-injuries.gone") };
      },
    },
  },
});

/** An Undo may have removed the injury. */
async function deleteOutdatedCards(): Promise<void> {
  for (const card of cureCard.waiting()) {
    const { actor, effect = "" } = cureCard.read(card) ?? {};
    if (currentFormAt(actor)?.effects.has(effect) === false) await card.delete();
  }
}

extendUndo({ cleanUp: deleteOutdatedCards });

async function askGM(actor: unknown): Promise<void> {
  if (!isCreature(actor) || inCombat(actor)) return;
  for (const effect of injuriesAt(actor, "healed")) {
    const text = t("lingering-injuries.healed", { name: nameOf(actor, "owners"), injury: effect.name });
    const cure = injuryFlag.get(effect)?.cure ?? "";
    const data = { actor: originalOf(actor).uuid, effect: effect.id ?? "", text, cure };
    const isAsked = cureCard.all().some((card) => cureCard.read(card)?.effect === effect.id);
    if (!isAsked) await cureCard.post(data, { summary: text, whisper: gmIds() });
    await setStage(effect, "asked");
  }
}

export function askAfterHealing(on: On): void {
  on(damageApplied, async ({ actor, amount, card }) => {
    if (amount >= 0 || !isMagicalRoll(card)) return;
    for (const effect of injuriesAt(actor, "fresh")) await setStage(effect, "healed");
  });
  on(updated("ActiveEffect"), async (effect) => {
    if (game.user.isActiveGM && injuryFlag.get(effect)?.stage === "healed") await enqueue(() => askGM(effect.parent));
  });
  on(combatLeft, (actor) => enqueue(() => askGM(actor)));
  on(gmTookOver, async () => {
    const healed = creaturesWhere(({ effects }) => effects?.some((each) => injuryFlag.get(each)?.stage === "healed"));
    for (const actor of uniqueCreatures(healed)) await enqueue(() => askGM(actor));
  });
}
