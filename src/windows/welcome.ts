import { gmIds } from "../foundry/messages";
import { WorldSetting } from "../foundry/settings";
import { t } from "../foundry/text";
import { Card } from "../play/cards/card";
import { RulePicker } from "./picker";
import * as s from "../foundry/schema";

const welcomed = new WorldSetting("welcomed", s.boolean(), false);

const welcomeCard = new Card<null>({
  kind: "welcome",
  icon: "fa-book-open",
  template: "windows/welcome",
  view: () => ({}),
  actions: () => ({ openPicker: () => new RulePicker().open() }),
});

/** Shows the GMs the way to the rules, once in a world's life. */
export async function welcome(): Promise<void> {
  if (!game.user.isActiveGM || welcomed.value) return;
  await welcomed.set(true);
  await welcomeCard.post(null, { summary: t("welcome.text"), whisper: gmIds() });
}
