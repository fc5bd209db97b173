import { Card } from "../core/cards/card";
import { allRules } from "../core/rules/rule";
import { allSets, setHint, setName, type RuleSet } from "../core/rules/sets";
import { configure } from "../core/settings/configure";
import { readConfiguration } from "../core/settings/storage";
import { gmIds } from "../foundry/messages";
import * as s from "../foundry/schema";
import { WorldSetting } from "../foundry/settings";
import { t } from "../foundry/text";
import { openPicker } from "./open";
import { activeRules, announceChanges } from "./rule-changes";

const welcomed = new WorldSetting("welcomed", s.boolean(), false);

const firstSet = (): RuleSet | undefined => allSets([]).find(({ isForNewcomers }) => isForNewcomers);

async function startWithFirstSet(): Promise<void> {
  const set = firstSet();
  if (!set) return;
  const before = activeRules();
  await configure({ sets: { [set.id]: true } });
  await announceChanges(before);
}

const welcomeCard = new Card({
  kind: "welcome",
  schema: s.anything(),
  icon: "fa-book-open",
  template: "windows/welcome",
  view() {
    const set = firstSet();
    return {
      isUntouched: !allRules().some((rule) => rule.on),
      set: set && { name: setName(set), hint: setHint(set), on: readConfiguration().sets[set.id] },
    };
  },
  actions: () => ({ start: startWithFirstSet, openPicker }),
});

/** Posts a card that shows the GMs where the rules are, once for each world. */
export async function welcome(): Promise<void> {
  if (!game.user.isActiveGM || welcomed.value) return;
  await welcomed.set(true);
  await welcomeCard.post(null, { summary: t("welcome.text"), whisper: gmIds() });
}
