// After magical healing the GM is asked whether an injury goes: once for each injury, and not during a fight.
import { creatureAt, isCreature, type Actor5e, type Message5e } from "../../../dnd5e/documents";
import { isMagicalRoll } from "../../../dnd5e/spell-use";
import { Flag } from "../../../foundry/flags";
import { gmIds } from "../../../foundry/messages";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import type { On } from "../../../rulebook/rule";
import { Card } from "../../../play/cards/card";
import { fightLeft, inFight } from "../../../play/combat/fights";
import { nameOf } from "../../../play/creatures/names";
import { defineRequest, inTurn, requireGM } from "../../../play/requests/request";
import * as s from "../../../foundry/schema";

type Stage = "fresh" | "healed" | "asked";

interface CureQuestion {
  actor: string;
  effect: string;
  text: string;
  cure: string;
  verdict?: string;
}

export const injuryFlag = new Flag("injury", s.unchecked<{ cure: string; stage: Stage }>());

const injuriesAt = (actor: Actor5e, stage: Stage): ActiveEffect.Implementation[] =>
  actor.effects.filter((effect) => injuryFlag.get(effect)?.stage === stage);

const moveOn = (effect: ActiveEffect.Implementation, stage: Stage): Promise<unknown> =>
  effect.update({ [`${injuryFlag.path}.stage`]: stage } as never);

const decide = defineRequest<{ message: string; goes: boolean }>({
  name: "decideCure",
  rule: "lingering-injuries",
  async run({ message: id, goes }, sender) {
    requireGM(sender);
    const message = game.messages.get(id);
    const question = cureCard.readTrusted(message);
    if (!message || !question || question.verdict) refuse("lingering-injuries.settled");
    if (goes) await creatureAt(question.actor)?.effects.get(question.effect)?.delete();
    const verdict = goes ? t("lingering-injuries.gone") : t("lingering-injuries.stayed");
    await cureCard.write(message, { ...question, verdict });
  },
});

const cureCard: Card<CureQuestion> = new Card<CureQuestion>({
  kind: "cure",
  rule: "lingering-injuries",
  icon: "fa-hand-holding-medical",
  template: "dying/cure",
  view: (question) => question,
  actions: (_question, { id }) => ({
    goes: () => decide({ message: id ?? "", goes: true }),
    stays: () => decide({ message: id ?? "", goes: false }),
  }),
});

async function askGM(actor: unknown): Promise<void> {
  if (!isCreature(actor) || inFight(actor)) return;
  for (const effect of injuriesAt(actor, "healed")) {
    await moveOn(effect, "asked");
    const text = t("lingering-injuries.healed", { name: nameOf(actor), injury: effect.name });
    const question = { actor: actor.uuid, effect: effect.id ?? "", text, cure: injuryFlag.get(effect)?.cure ?? "" };
    await cureCard.post(question, { summary: text, whisper: gmIds() });
  }
}

export function askAfterHealing(on: On): void {
  on.hook("dnd5e.applyDamage", async (actor: Actor5e, amount: number, options: { originatingMessage?: Message5e }) => {
    if (amount >= 0 || !isMagicalRoll(options.originatingMessage)) return;
    for (const effect of injuriesAt(actor, "fresh")) await moveOn(effect, "healed");
  });
  on.hook("updateActiveEffect", (effect: ActiveEffect.Implementation) =>
    game.user.isActiveGM && injuryFlag.get(effect)?.stage === "healed" ? inTurn(() => askGM(effect.parent)) : undefined,
  );
  on(fightLeft, (actor) => inTurn(() => askGM(actor)));
}
