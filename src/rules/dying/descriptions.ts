import { describeRule } from "../../core/rules/description";
import { t } from "../../foundry/text";
import { SAVE_DC } from "../../game/dying/state-machine";
import { secretDeathSaves } from "./death-saves/rule";
import { deathsDoor } from "./deaths-door/rule";
import { lingeringInjuries } from "./injuries/rule";
import { negativeHitPoints, USUAL_LIMIT } from "./negative-hit-points";
import { resurrection } from "./resurrection/rule";

export const dyingDescriptions = [
  describeRule(secretDeathSaves, ({ seenBy, dc, clears }) => ({
    who: t(`secret-death-saves.words.who.${seenBy}`),
    how: t(`secret-death-saves.words.how.${seenBy}`),
    player: t(`secret-death-saves.words.player.${seenBy}`),
    passing: dc === SAVE_DC ? "" : t("secret-death-saves.words.passing", { dc }),
    keeping: clears === "recovery" ? "" : t(`secret-death-saves.words.keeping.${clears}`),
    console: seenBy === "everyone" ? "" : t("secret-death-saves.words.console"),
  })),
  describeRule(deathsDoor, ({ dc, levels, lands, noticeDC }) => ({
    against: t(`deaths-door.words.against.${dc}`),
    price: levels ? t("deaths-door.words.price", { levels }) : "",
    landing: levels ? t(`deaths-door.words.landing.${lands}`, { levels }) : "",
    outside: levels && lands === "afterFight" ? t("deaths-door.words.outside") : "",
    noticing: noticeDC ? t("deaths-door.words.noticing", { dc: noticeDC }) : "",
  })),
  describeRule(lingeringInjuries, ({ when, asksAfterHealing }) => ({
    trigger: t(`lingering-injuries.words.trigger.${when}`),
    byDamage: when === "fall" ? "" : t("lingering-injuries.words.byDamage"),
    healing: asksAfterHealing ? t("lingering-injuries.words.healing") : "",
  })),
  describeRule(negativeHitPoints, ({ diesAt, stabilises }) => ({
    limit: diesAt === USUAL_LIMIT ? t("negative-hit-points.words.maximum") : diesAt,
    stabilising: stabilises ? t("negative-hit-points.words.stabilises") : "",
  })),
  describeRule(resurrection, ({ losesSoul, perReturn, freeReturns }) => ({
    free: freeReturns
      ? t(freeReturns > 1 ? "resurrection.words.freeSeveral" : "resurrection.words.freeFirst", { freeReturns })
      : "",
    harder: perReturn ? t("resurrection.words.harder", { perReturn }) : "",
    failing: t(losesSoul ? "resurrection.words.lost" : "resurrection.words.again"),
  })),
];
