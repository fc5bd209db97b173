import { describeRule } from "../../core/rules/description";
import { t } from "../../foundry/text";
import { examination } from "./examination/rule";
import { studyTime } from "./items/options";
import { identifyItems } from "./items/rule";
import { failureText } from "./scrolls/options";
import { identifyScrolls } from "./scrolls/rule";

export const loreDescriptions = [
  describeRule(examination, ({ shared, tellsWrong }) => ({
    triesText: t(shared ? "examination.partyTries" : "examination.ownTries"),
    guessText: t(tellsWrong ? "examination.guessTold" : "examination.guessHidden"),
  })),
  describeRule(identifyItems, (chosen) => ({
    time: studyTime(chosen),
    spellText: chosen.spell ? t("identify-items.spellText") : "",
    spellHowTo: chosen.spell ? t("identify-items.spellHowTo") : "",
  })),
  describeRule(identifyScrolls, (options) => ({
    failure: failureText(options),
    test: t(`identify-scrolls.words.${options.check}`),
    dc: t(`identify-scrolls.words.${["flatDC", "levelDC"][options.perLevel] ?? "multipleDC"}`, {
      castDC: options.castDC,
      perLevel: options.perLevel,
    }),
  })),
];
