import { t } from "../foundry/text";

export const SCRATCH_HIT_POINTS = 20;

const ID = "scratchActivity0";

/** Returns the data of a creature for the rehearsal. It has a sword that deals 1d8 + 2, a breastplate and a potion. */
export function scratchCreature(name: string, type: "character" | "npc"): object {
  const sword = {
    type: { value: "martialM" },
    equipped: true,
    range: { reach: 5, units: "ft" },
    damage: { base: { number: 1, denomination: 8, types: ["slashing"] } },
    activities: { [ID]: { _id: ID, type: "attack", activation: { type: "action" } } },
  };
  const drink = {
    _id: ID,
    type: "heal",
    activation: { type: "bonus" },
    consumption: { targets: [{ type: "itemUses", value: "1" }] },
    healing: { number: 2, denomination: 4, types: ["healing"] },
  };
  const potion = { type: { value: "potion" }, uses: { max: "1" }, activities: { [ID]: drink } };
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  return {
    name,
    type,
    system: {
      abilities: { str: { value: 14 } },
      attributes: { hp: { value: SCRATCH_HIT_POINTS, max: SCRATCH_HIT_POINTS } },
    },
    items: [
      { name: t("rehearsal.cast.sword"), type: "weapon", system: sword },
      {
        name: t("rehearsal.cast.armor"),
        type: "equipment",
        system: { type: { value: "medium" }, armor: { value: 14 } },
      },
      { name: t("rehearsal.cast.potion"), type: "consumable", system: potion },
    ],
    prototypeToken: { name, actorLink: true, disposition: type === "character" ? FRIENDLY : HOSTILE },
  };
}
