// After magical healing the GM is asked whether an injury goes: once for each injury, and not during a fight.
import { creaturesWhere } from "../../../dnd5e/creatures";
import { creatureAt, isCreature, type Actor5e } from "../../../dnd5e/documents";
import type { Effect5e } from "../../../dnd5e/effects";
import { currentShapeOf, eachOnce, originalOf } from "../../../dnd5e/shapes";
import { isMagicalRoll } from "../../../dnd5e/spell-use";
import { update } from "../../../foundry/flags";
import { gmIds } from "../../../foundry/messages";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { VerdictCard } from "../../../play/cards/verdict";
import { fightLeft, inFight } from "../../../play/combat/fights";
import { extendUndo } from "../../../play/consequences/undo-extensions";
import { nameOf } from "../../../play/creatures/names";
import { updated } from "../../../play/moments/documents";
import { damageApplied } from "../../../play/moments/hit-points";
import { gmTookOver } from "../../../play/moments/world";
import { inTurn } from "../../../play/requests/request";
import type { On } from "../../../rulebook/rule";
import { injuriesOf, injuryFlag } from "./effects";
import { RULE } from "./options";

const injuriesAt = (actor: Actor5e, stage: "fresh" | "healed"): Effect5e[] =>
  injuriesOf(actor).filter((effect) => injuryFlag.get(effect)?.stage === stage);

const moveOn = (effect: Effect5e, stage: "healed" | "asked"): Promise<void> =>
  update(effect, { [`${injuryFlag.path}.stage`]: stage });

const cureCard = new VerdictCard({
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
  view: (question) => question,
  verdicts: {
    stays: { decide: (question) => ({ ...question, verdict: t("lingering-injuries.stayed") }) },
    goes: {
      decide(question, { consequence }) {
        const actor = creatureAt(question.actor);
        const effect = actor && currentShapeOf(actor).effects.get(question.effect);
        if (effect) consequence.delete(effect);
        return { ...question, verdict: t("lingering-injuries.gone") };
      },
    },
  },
});

/** An Undo may have taken the injury away. */
async function deleteMootQuestions(): Promise<void> {
  for (const card of cureCard.waiting()) {
    const { actor: uuid, effect = "" } = cureCard.read(card) ?? {};
    const actor = creatureAt(uuid);
    if (actor && !currentShapeOf(actor).effects.has(effect)) await card.delete();
  }
}

extendUndo({ cleanUp: deleteMootQuestions });

async function askGM(actor: unknown): Promise<void> {
  if (!isCreature(actor) || inFight(actor)) return;
  for (const effect of injuriesAt(actor, "healed")) {
    const text = t("lingering-injuries.healed", { name: nameOf(actor, "owners"), injury: effect.name });
    const cure = injuryFlag.get(effect)?.cure ?? "";
    const question = { actor: originalOf(actor).uuid, effect: effect.id ?? "", text, cure };
    const isAsked = cureCard.all().some((card) => cureCard.read(card)?.effect === effect.id);
    if (!isAsked) await cureCard.post(question, { summary: text, whisper: gmIds() });
    await moveOn(effect, "asked");
  }
}

export function askAfterHealing(on: On): void {
  on(damageApplied, async ({ actor, amount, card }) => {
    if (amount >= 0 || !isMagicalRoll(card)) return;
    for (const effect of injuriesAt(actor, "fresh")) await moveOn(effect, "healed");
  });
  on(updated("ActiveEffect"), async (effect) => {
    if (game.user.isActiveGM && injuryFlag.get(effect)?.stage === "healed") await inTurn(() => askGM(effect.parent));
  });
  on(fightLeft, (actor) => inTurn(() => askGM(actor)));
  on(gmTookOver, async () => {
    const healed = creaturesWhere(({ effects }) => effects?.some((each) => injuryFlag.get(each)?.stage === "healed"));
    for (const actor of eachOnce(healed)) await inTurn(() => askGM(actor));
  });
}
