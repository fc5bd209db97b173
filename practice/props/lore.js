import {
  copiedScroll,
  genericScroll,
  gravebite,
  hidden,
  barrowWight,
  holdPerson,
  potionOfPoison,
  redVial,
} from "../../test/fixtures/lore.js";

export default async function (stage) {
  const poison = potionOfPoison();
  poison.system.unidentified.name = "Pink vial";
  await stage.give("Yara", gravebite({ equipped: false }), copiedScroll("Fly", 3, hidden("Dusty scroll")));
  await stage.give("Pim", redVial(), poison, copiedScroll("Fireball", 3), genericScroll());
  await stage.give("Hexer", holdPerson());
  await stage.place(barrowWight(), { at: [12, 10], art: "undead" });
}
