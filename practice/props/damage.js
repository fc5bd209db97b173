import { ogre } from "../../test/fixtures/creatures.js";
import { feature, greatclub, weapon } from "../../test/fixtures/items.js";

export default async function (stage) {
  const unfit = { ...weapon("Spiked Morningstar", "1d8", "piercing"), flags: { "house-rules-5e": { unfit: true } } };
  await stage.give("Ilsa", feature("Extra Attack"), unfit);
  await stage.place(ogre({ name: "Ogre Chief", items: [greatclub(), feature("Multiattack")] }), {
    at: [9, 7],
    art: "ogre",
  });
}
