import { ogre } from "../../test/fixtures/creatures.js";
import { feature, greatclub, part, weapon } from "../../test/fixtures/items.js";

export default async function (stage) {
  const unfit = { ...weapon("Spiked Morningstar", "1d8", "piercing"), flags: { "house-rules-5e": { unfit: true } } };
  await stage.give("Ilsa", feature("Extra Attack"), unfit);
  // Like the one that ships for 2014, it is critical only by riding on a critical hit.
  await stage.give("Ilsa", feature("Divine Smite", { type: "damage", damage: { parts: [part("2d8", "radiant")] } }));
  await stage.place(ogre({ name: "Ogre Chief", items: [greatclub(), feature("Multiattack")] }), {
    at: [9, 7],
    art: "ogre",
  });
}
