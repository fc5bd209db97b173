import { pints, rations, waterskin } from "../../test/fixtures/rests.js";

// Yara has no rations, and Oren too little water for a day.
export default async function (stage) {
  await stage.give("Ilsa", rations(3), waterskin(2));
  await stage.give("Pim", rations(5), pints(16));
  await stage.give("Oren", rations(1), waterskin());
  await stage.give("Yara", waterskin(2));
}
