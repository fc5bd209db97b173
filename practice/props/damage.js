import { greataxe } from "../../test/fixtures/items.js";

export default async function (stage) {
  await stage.give("Ilsa", greataxe());
}
