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
  // Only the real system has an advancement window. Raising Ilsa's level on her sheet opens it.
  if (!stage.real) return;
  const [fighter] = stage.actor("Ilsa").itemTypes.class;
  await fighter.createAdvancement("HitPoints", { value: { 1: "max", 2: 6, 3: 6, 4: 6, 5: 6 } }, { renderSheet: false });
  await stage.actor("Ilsa").update({ "system.attributes.hp.max": null });
}
