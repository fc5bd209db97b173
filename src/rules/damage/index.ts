import type { Topic } from "../../core/rules/rule";
import { isCreature, type Creature } from "../../dnd5e/documents";
import { read } from "../../foundry/lookup";
import { refuse } from "../../foundry/notify";
import { creatureFrom, messageFrom } from "../../game/creatures/arguments";
import { bloodied } from "./bloodied";
import { criticalHits } from "./critical-hits";
import { exhaustingCritical, makeCritical } from "./exhausting-critical";
import { explodingDamage } from "./exploding-damage";
import { setMinions } from "./minions/mark";
import { minions } from "./minions/rule";
import { declareNonLethal, withdrawNonLethal } from "./non-lethal/declaring";
import { nonLethal } from "./non-lethal/rule";

const creatureIfAny = (given: unknown): Creature | undefined => (given ? creatureFrom(given) : undefined);

/** Accepts one creature or many. In a list, anything else is skipped, because a selection may include a vehicle. */
function creaturesFrom(given: unknown): Creature[] {
  if (typeof given !== "object" || !given || !(Symbol.iterator in given)) return [creatureFrom(given)];
  const actors = [...(given as Iterable<unknown>)].map((each) => read(each, "actor") ?? each);
  return actors.filter(isCreature);
}

export const damage: Topic = {
  id: "damage",
  rules: [criticalHits, explodingDamage, exhaustingCritical, nonLethal, bloodied, minions],
  api: {
    makeCritical: async (attack: unknown) => makeCritical(messageFrom(attack)),
    declareNonLethal: async (actor: unknown, against?: unknown) =>
      declareNonLethal(creatureFrom(actor), creatureIfAny(against)),
    withdrawNonLethal: async (actor: unknown, against?: unknown) =>
      withdrawNonLethal(creatureFrom(actor), creatureIfAny(against)),
    async setMinions(targets: unknown, minion: unknown = true) {
      const actors = creaturesFrom(targets);
      await setMinions(actors, typeof minion === "boolean" ? minion : refuse("minions.notAChoice"));
    },
  },
};
