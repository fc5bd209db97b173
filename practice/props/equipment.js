import { ammunition, halfPlate, huntingBow, plate } from "../../test/fixtures/equipment.js";

export default async function (stage) {
  await stage.give("Ilsa", plate());
  await stage.give("Pim", halfPlate({ equipped: false }), huntingBow());
  await stage.give("Pim", ammunition("Arrows", 3, 1, "gp"), ammunition("Silvered Arrow", 3, 10, "gp"));
  await stage.actor("Pim").update({
    "system.skills.slt.value": 1,
    "system.skills.ste.value": 2,
    "system.tools.thief": { value: 1, ability: "dex" },
  });
  // Only the real system has an advancement window. The class sheet's level list opens it.
  const [fighter] = stage.actor("Ilsa").itemTypes.class;
  const rolled = Array.from({ length: fighter.system.levels }, (_, index) => [index + 1, index ? 6 : "max"]);
  if (stage.real)
    await fighter.createAdvancement("HitPoints", { value: Object.fromEntries(rolled) }, { renderSheet: false });
}
