import { Flag } from "../../foundry/flags";
import { listOf, t } from "../../foundry/text";
import { defineRule, requireOn } from "../../rulebook/rule";
import { tokenHudDrawn } from "../../table/interface";
import { requireGM } from "../../table/requests";
import { creatureOf, creaturesWithin, isWalledOff, publicName, threatens, type Piece } from "../../table/space";
import { addHudSwitch } from "../../table/token-hud";
import { giveAdvantageFor } from "./position";

const ENEMIES_NEEDED = { tiny: 2, sm: 2, med: 2, lg: 3, huge: 3, grg: 5 } as const;

/** The GM's word, which beats the count. */
const declaredFlag = new Flag<boolean>("pressured");

function reasonFor(target: Piece): string | undefined {
  const [actor, declared] = [creatureOf(target), declaredFlag.get(target)];
  if (declared) return t("pressuring.declaredReason");
  if (!actor || declared === false) return undefined;
  const enemies = creaturesWithin(target).filter(
    (other) => threatens(other, target) && !isWalledOff(other, target, "move"),
  );
  const isEnough = enemies.length >= ENEMIES_NEEDED[actor.system.traits.size];
  return isEnough ? t("pressuring.reason", { enemies: listOf(enemies.map(publicName)) }) : undefined;
}

export const isPressured = (target: Piece): boolean => !!reasonFor(target);

export async function declarePressured(token: Piece, pressured: boolean | null | undefined): Promise<void> {
  requireGM(game.user);
  requireOn("pressuring");
  await declaredFlag.set(token, typeof pressured === "boolean" ? pressured : undefined);
}

/** Each click moves on: by the count, pressured, not pressured. */
function offerDeclaration(token: Piece, hud: HTMLElement): void {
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
  start(on) {
    giveAdvantageFor(on, reasonFor);
    on(tokenHudDrawn, ({ object }, hud) => offerDeclaration(object.document as Piece, hud));
  },
  async release() {
    for (const token of game.scenes.contents.flatMap(({ tokens }) => tokens.contents)) await declaredFlag.unset(token);
  },
});
