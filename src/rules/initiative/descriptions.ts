import { describeRule } from "../../core/rules/description";
import { t } from "../../foundry/text";
import { BURST_OPTIONS } from "./burst/options";
import { burstOfSpeed } from "./burst/rule";
import { describePenalties } from "./burst/winded";
import { initiativeSlots } from "./slots/rule";
import { swapInitiative } from "./swap-initiative";
import { turnTimer } from "./turn-timer";
import { youFirst } from "./you-first";

const text = (key: string, count?: number): string => t(`burst-of-speed.words.${key}`, { count });

export const initiativeDescriptions = [
  describeRule(burstOfSpeed, (options) => ({
    who: text(String(foundry.utils.getProperty(options, "appliesTo"))),
    bonus: options.bonus === BURST_OPTIONS.bonus.initial ? text("usualBonus") : options.bonus,
    when: text(["atOnce", "afterOne"][options.freeTurns] ?? "afterMore", options.freeTurns),
    penalties: describePenalties(options),
    potions: options.noBonusActions ? text("potions") : "",
    kept: text(options.noSpells ? "passiveStay" : "spellsStay"),
    claim: options.firstClaim ? text("claim") : "",
  })),
  describeRule(initiativeSlots, ({ blocks, blocksBy, monstersKeepOrder, chatCard }) => ({
    gist: t(`initiative-slots.words.${blocks ? "blocksGist" : "slotsGist"}`),
    order: t(`initiative-slots.words.${blocks ? blocksBy : "slots"}`),
    monsters: monstersKeepOrder ? t("initiative-slots.words.monsters") : "",
    card: chatCard ? t("initiative-slots.words.card") : "",
    ties: blocks ? t("initiative-slots.words.ties") : "",
  })),
  describeRule(swapInitiative, ({ times, anyRound }) => ({
    often: t(times === 1 ? "swap-initiative.words.once" : "swap-initiative.words.several", { times }),
    when: anyRound ? "" : t("swap-initiative.words.firstRound"),
  })),
  describeRule(turnTimer, (options) => ({
    who: t(`turn-timer.words.${String(foundry.utils.getProperty(options, "appliesTo"))}`),
    ending: t(options.endsTurn ? "turn-timer.words.ends" : "turn-timer.words.shows"),
  })),
  describeRule(youFirst, (options) => ({
    when: t(options.anyRound ? "you-first.words.anyRound" : "you-first.words.firstRound"),
    where: t(
      options.onePlace
        ? "you-first.words.onePlace"
        : options.anyValue
          ? "you-first.words.anyValue"
          : "you-first.words.belowAlly",
    ),
    lasting: t(options.forRound ? "you-first.words.forRound" : "you-first.words.forFight"),
    who: t(`you-first.words.${String(foundry.utils.getProperty(options, "appliesTo"))}`),
  })),
];
