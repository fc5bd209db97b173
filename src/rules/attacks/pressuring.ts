import { Flag } from "../../foundry/flags";
import { listOf, t } from "../../foundry/text";
import { defineRule, requireOn } from "../../rulebook/rule";
import { tokenHudDrawn } from "../../play/moments/renders";
import { requireGM } from "../../play/requests/request";
import { nameOf } from "../../play/creatures/names";
import { creatureOf, creaturesWithin, isWalledOff, threatens, type Token5e } from "../../play/space";
import { addHudSwitch } from "../../play/interface/token-hud";
import { giveAdvantageFor } from "./position";
import * as s from "../../foundry/schema";

const ENEMIES_NEEDED = { tiny: 2, sm: 2, med: 2, lg: 3, huge: 3, grg: 5 } as const;

/** The GM's word, which beats the count. */
const declaredFlag = new Flag("pressured", s.boolean());

function reasonFor(target: Token5e): string | undefined {
  const [actor, declared] = [creatureOf(target), declaredFlag.get(target)];
  if (declared) return t("pressuring.declaredReason");
  if (!actor || declared === false) return undefined;
  const enemies = creaturesWithin(target).filter(
    (other) => threatens(other, target) && !isWalledOff(other, target, "move"),
  );
  const isEnough = enemies.length >= ENEMIES_NEEDED[actor.system.traits.size];
  return isEnough ? t("pressuring.reason", { enemies: listOf(enemies.map((token) => nameOf(token))) }) : undefined;
}

export const isPressured = (target: Token5e): boolean => !!reasonFor(target);

export async function declarePressured(token: Token5e, pressured: boolean | null | undefined): Promise<void> {
  requireGM(game.user);
  requireOn("pressuring");
  await declaredFlag.set(token, typeof pressured === "boolean" ? pressured : undefined);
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
  start(on) {
    giveAdvantageFor(on, reasonFor);
    on(tokenHudDrawn, ({ object }, hud) => offerDeclaration(object.document as Token5e, hud));
  },
  async release() {
    for (const token of game.scenes.contents.flatMap(({ tokens }) => tokens.contents)) await declaredFlag.unset(token);
  },
});
