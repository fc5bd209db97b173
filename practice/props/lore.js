import { item } from "../../test/fixtures/items.js";
import {
  copiedScroll,
  genericScroll,
  gravebite,
  hidden,
  barrowWight,
  holdPerson,
  identify,
  potionOfPoison,
  redVial,
} from "../../test/fixtures/lore.js";

export default async function (stage) {
  const poison = potionOfPoison();
  poison.system.unidentified.name = "Pink vial";
  await stage.give("Yara", gravebite({ equipped: false }), identify(), copiedScroll("Fly", 3, hidden("Dusty scroll")));
  await stage.give("Pim", redVial(), poison, copiedScroll("Fireball", 3), genericScroll());
  const trinket = (name, value) =>
    item(name, "equipment", { ...hidden("Unidentified Equipment"), type: { value }, rarity: "common" });
  await stage.give(
    "Yara",
    trinket("Ring of Embers", "ring"),
    trinket("Wand of Dew", "wand"),
    trinket("Wand of Ash", "wand"),
  );
  await stage.give("Hexer", holdPerson());
  await stage.place(barrowWight(), { at: [12, 10], art: "undead" });
}
