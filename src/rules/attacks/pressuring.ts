import { requireGM } from "../../core/requests";
import { defineRule, requireOn } from "../../core/rules/rule";
import { Flag } from "../../foundry/flags";
import { gridSpacesUnder, Highlights, type GridSpace } from "../../foundry/highlights";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { tokenHudRendered } from "../../game/events/renders";
import { creaturesWithin, isWalledOff } from "../../game/grid/measure";
import { creatureOf, threatens, type Token5e } from "../../game/grid/tokens";
import { addHudSwitch } from "../../game/ui/token-hud";
import { benefitOf, isKnown, reasonNaming, rewardPosition, type PositionBenefit } from "./position";

/** The option that says how many enemies it takes, by size. */
const COUNTS = { tiny: "medium", sm: "medium", med: "medium", lg: "large", huge: "large", grg: "gargantuan" } as const;

/** The GM's word, which beats the count. */
const declaredFlag = new Flag("pressured", s.boolean());

const highlights = new Highlights("pressuring", { color: 0xe5533d, alpha: 0.5 });

/** The enemies who pressure a target; none if they are too few. */
function pressing(target: Token5e): Token5e[] {
  const actor = creatureOf(target);
  if (!actor) return [];
  const enemies = creaturesWithin(target).filter((other) => threatens(other, target));
  const needed = pressuring.options[COUNTS[actor.system.traits.size]];
  if (enemies.length < needed) return [];
  const atHand = enemies.filter((other) => !isWalledOff(other, target, "move"));
  return atHand.length < needed ? [] : atHand;
}

function edgeAgainst(target: Token5e): PositionBenefit | undefined {
  const { bonus } = pressuring.options;
  const declared = declaredFlag.get(target);
  if (declared !== undefined) return declared ? { bonus, reason: t("pressuring.declaredReason") } : undefined;
  const enemies = pressing(target);
  return enemies.length ? { bonus, reason: reasonNaming("pressuring.reason", enemies) } : undefined;
}

function patchesFor(target: Token5e): GridSpace[] {
  const enemies = declaredFlag.get(target) === undefined ? pressing(target) : [];
  return enemies.filter(isKnown).flatMap((token) => gridSpacesUnder(token));
}

export const isPressured = (target: Token5e): boolean => !!edgeAgainst(target);

export async function declarePressured(token: Token5e, pressured: boolean | undefined): Promise<void> {
  requireGM(game.user);
  requireOn("pressuring");
  await declaredFlag.set(token, pressured);
}

/** Each click moves on: by the count, pressured, not pressured. */
function offerDeclaration(token: Token5e, hud: HTMLElement): void {
  if (!game.user.isGM || !creatureOf(token)) return;
  addHudSwitch(hud, {
    id: "pressured",
    icon: "fa-arrows-to-circle",
    state() {
      const declared = declaredFlag.get(token);
      if (declared === undefined) return { pressed: false, label: t("pressuring.byCount") };
      return declared
        ? { pressed: true, label: t("pressuring.always") }
        : { pressed: true, label: t("pressuring.never"), icon: "fa-ban" };
    },
    run() {
      const declared = declaredFlag.get(token);
      return declarePressured(token, declared === false ? undefined : !declared);
    },
  });
}

export const pressuring = defineRule({
  id: "pressuring",
  order: 140,
  sets: { coromor: true },
  appliesTo: "everyone",
  options: {
    medium: { type: "number", initial: 2, min: 1, max: 8 },
    large: { type: "number", initial: 3, min: 1, max: 12 },
    gargantuan: { type: "number", initial: 5, min: 1, max: 20 },
    bonus: { type: "formula", initial: "" },
    meleeOnly: { type: "boolean", initial: false, rare: true },
    onMap: { type: "boolean", initial: true, rare: true },
  },
  textData: ({ bonus, meleeOnly, onMap }) => ({
    benefit: benefitOf(bonus),
    attack: t(meleeOnly ? "pressuring.meleeAttack" : "pressuring.anyAttack"),
    rangedLine: meleeOnly ? "" : t("pressuring.rangedToo"),
    cancels: bonus ? "" : t("position.cancels"),
    mapLine: onMap ? t("pressuring.onMap") : "",
  }),
  start(on): void {
    const { meleeOnly, onMap } = pressuring.options;
    rewardPosition(on, {
      rule: pressuring.id,
      meleeOnly,
      edgeAgainst,
      map: onMap ? { highlights, patchesFor } : undefined,
    });
    on(tokenHudRendered, ({ object }, hud) => offerDeclaration(object.document as Token5e, hud));
  },
  async onDisable() {
    for (const token of game.scenes.contents.flatMap(({ tokens }) => tokens.contents)) await declaredFlag.unset(token);
  },
});
