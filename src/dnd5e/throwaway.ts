// Tries a rule on dnd5e's real roll pipeline, with a creature that is never stored and a card that is never posted.
import { read } from "../foundry/lookup";
import { refuse } from "../foundry/notify";
import { t } from "../foundry/text";
import { type Activity, type Item5e, THROWAWAY_ID } from "./documents";
import type { DamageRoll } from "./rolls";

const damagePart = (formula: string, type: string): object => ({ custom: { enabled: true, formula }, types: [type] });

/** Creates a temporary creature with these flags and one item, and returns the item's activity. */
export function throwawayActivity(
  item: { type: string; system?: object },
  activity: object,
  flags: object = {},
  type: "npc" | "character" = "npc",
): Activity {
  const system = { ...item.system, activities: { [THROWAWAY_ID]: { _id: THROWAWAY_ID, ...activity } } };
  const data = {
    // dnd5e 6 validates the item's UUID, which contains this id, even for a card that is not posted.
    _id: THROWAWAY_ID,
    name: t("check.creature"),
    type,
    flags,
    items: [{ _id: THROWAWAY_ID, name: t("check.item"), type: item.type, system }],
  };
  const actor = new CONFIG.Actor.documentClass(data as never);
  // dnd5e would try to save the roll's damage type on the item if it found the item in the actor's collection.
  const held = actor.items.contents[0] as Item5e;
  (actor.items as unknown as Map<string, unknown>).has = () => false;
  const found = held.system.activities?.contents[0];
  if (!found) throw new Error(t("check.noActivity"));
  return found;
}

async function roll(activity: Activity, isCritical: boolean): Promise<DamageRoll> {
  const [first] = (await activity.rollDamage({ isCritical }, { configure: false }, { create: false })) ?? [];
  if (!first) throw new Error(t("check.noRoll"));
  return first;
}

export function rollThrowawayDamage(
  formula: string,
  { critical = false, flags = {}, type = "npc" as "npc" | "character" } = {},
): Promise<DamageRoll> {
  const damage = { critical: { allow: true }, parts: [damagePart(formula, "slashing")] };
  return roll(throwawayActivity({ type: "feat" }, { type: "damage", damage }, flags, type), critical);
}

interface DamageBuilder {
  build(config: object, dialog: object, message: object): Promise<DamageRoll[]>;
}

/**
 * Returns the formula that a character's weapon would roll for this damage, after dnd5e and the rules have changed it.
 */
export async function previewDamageFormula(formula: string, isCritical: boolean): Promise<string> {
  const weapon = { type: "weapon", system: { type: { value: "martialM" } } };
  const config = {
    subject: throwawayActivity(weapon, { type: "attack" }, {}, "character"),
    rolls: [{ parts: [formula], options: { type: "slashing" } }],
    hookNames: ["damage"],
    isCritical,
    evaluate: false,
  };
  const builder = read(CONFIG.Dice, "DamageRoll") as DamageBuilder;
  const rolls = await builder.build(config, { configure: false }, { create: false });
  if (!rolls.length) refuse("check.noRoll");
  return rolls.map((each) => each.formula).join(" + ");
}

export const POTION = { type: "consumable", system: { type: { value: "potion" } } };

export const rollThrowawayPotion = (formula: string): Promise<DamageRoll> =>
  roll(throwawayActivity(POTION, { type: "heal", healing: damagePart(formula, "healing") }), false);
