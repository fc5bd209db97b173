import { describeRule } from "../../core/rules/description";
import { t } from "../../foundry/text";
import { flanking } from "./flanking";
import { fumbleOpening } from "./fumbles/fumble-opening";
import { strayShot } from "./fumbles/stray-shot";
import { benefitLabel } from "./position";
import { pressuring } from "./pressuring";

export const attacksDescriptions = [
  describeRule(flanking, ({ bonus, perAlly, surroundedBonus, surroundedBy, largerBy, corners, onMap }) => {
    const surrounded = { benefit: benefitLabel(surroundedBonus), count: surroundedBy };
    const more = perAlly ? t("flanking.perAlly") : surroundedBonus && t("flanking.surrounded", surrounded);
    return {
      benefit: benefitLabel(bonus),
      more: bonus && more && ` ${more}`,
      cancels: bonus ? "" : t("position.cancels"),
      size: largerBy === "any" ? "" : ` ${t(`flanking.sizes.${largerBy}`)}`,
      cornerLine: t(corners ? "flanking.cornersCount" : "flanking.cornersDoNot"),
      mapLine: onMap ? t("flanking.onMap") : "",
    };
  }),
  describeRule(fumbleOpening, ({ sneakAttack }, variant) => ({
    attack: t(variant === "any-weapon" ? "fumble-opening.onAny" : "fumble-opening.onFirst"),
    sneak: sneakAttack ? "" : ` ${t("fumble-opening.noSneak")}`,
  })),
  describeRule(strayShot, ({ attacks, firstOnly }) => ({
    when: t(firstOnly ? "stray-shot.onFirst" : "stray-shot.onAny", { kind: t(`stray-shot.kinds.${attacks}`) }),
    kindLine: attacks === "ranged" ? t("stray-shot.notBowsAlone") : "",
    firstLine: firstOnly ? t("stray-shot.outsideAFight") : "",
  })),
  describeRule(pressuring, ({ bonus, meleeOnly, onMap }) => ({
    benefit: benefitLabel(bonus),
    attack: t(meleeOnly ? "pressuring.meleeAttack" : "pressuring.anyAttack"),
    rangedLine: meleeOnly ? "" : t("pressuring.rangedToo"),
    cancels: bonus ? "" : t("position.cancels"),
    mapLine: onMap ? t("pressuring.onMap") : "",
  })),
];
