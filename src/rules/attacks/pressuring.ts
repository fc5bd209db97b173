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
import { applyPositionBenefits, isKnown, reasonNaming, type PositionBenefit } from "./position";

/** Maps a target's size to the option with the number of enemies that it takes. */
const COUNTS = { tiny: "medium", sm: "medium", med: "medium", lg: "large", huge: "large", grg: "gargantuan" } as const;

/** The GM's ruling, which overrides the count of enemies. */
const declaredFlag = new Flag("pressured", s.boolean());

const highlights = new Highlights("pressuring", { color: 0xe5533d, alpha: 0.5 });

/** Returns the enemies that pressure a target, or none if there are too few. */
function pressuringEnemies(target: Token5e): Token5e[] {
  const actor = creatureOf(target);
  if (!actor) return [];
  const enemies = creaturesWithin(target).filter((other) => threatens(other, target));
  const needed = pressuring.options[COUNTS[actor.system.traits.size]];
  if (enemies.length < needed) return [];
  const inReach = enemies.filter((other) => !isWalledOff(other, target, "move"));
  return inReach.length < needed ? [] : inReach;
}

function benefitAgainst(target: Token5e): PositionBenefit | undefined {
  const { bonus } = pressuring.options;
  const declared = declaredFlag.get(target);
  if (declared !== undefined) return declared ? { bonus, reason: t("pressuring.declaredReason") } : undefined;
  const enemies = pressuringEnemies(target);
  return enemies.length ? { bonus, reason: reasonNaming("pressuring.reason", enemies) } : undefined;
}

function spacesToHighlight(target: Token5e): GridSpace[] {
  const enemies = declaredFlag.get(target) === undefined ? pressuringEnemies(target) : [];
  return enemies.filter(isKnown).flatMap((token) => gridSpacesUnder(token));
}

export const isPressured = (target: Token5e): boolean => !!benefitAgainst(target);

export async function declarePressured(token: Token5e, pressured: boolean | undefined): Promise<void> {
  requireGM(game.user);
  requireOn("pressuring");
  await declaredFlag.set(token, pressured);
}

/** Each click switches to the next state: by the count, pressured, and not pressured. */
function addPressuredSwitch(token: Token5e, hud: HTMLElement): void {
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
  start(on): void {
    const { meleeOnly, onMap } = pressuring.options;
    applyPositionBenefits(on, {
      rule: pressuring.id,
      meleeOnly,
      benefitAgainst,
      map: onMap ? { highlights, spacesToHighlight } : undefined,
    });
    on(tokenHudRendered, ({ object }, hud) => addPressuredSwitch(object.document as Token5e, hud));
  },
  async onDisable() {
    for (const token of game.scenes.contents.flatMap(({ tokens }) => tokens.contents)) await declaredFlag.unset(token);
  },
});
