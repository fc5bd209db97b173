import { Card } from "../../core/cards/card";
import { defineRequest } from "../../core/requests";
import { defineRule, requireOn } from "../../core/rules/rule";
import { bindActions } from "../../foundry/actions";
import {
  allowManualDice,
  diceMethods,
  entersDice,
  everyDie,
  mayEnterDice,
  setDiceMethods,
} from "../../foundry/manual-dice";
import { gmIds } from "../../foundry/messages";
import { refuse } from "../../foundry/notify";
import { playerRow, players } from "../../foundry/players";
import { markAsAdded, rerenderInterface } from "../../foundry/rerender";
import * as s from "../../foundry/schema";
import { WorldSetting } from "../../foundry/settings";
import { template } from "../../foundry/templates";
import { listOf, t } from "../../foundry/text";
import { changed } from "../../game/events/documents";
import { playersRendered } from "../../game/events/renders";
import { worldReady } from "../../game/events/world";
import { deskSections } from "../../game/ui/desk";
import { sheetBar } from "../../game/ui/sheet-bar";

/** The dice methods that this browser used before the switch. Like Foundry's own setting, it has client scope. */
const replaced = new WorldSetting(
  "replacedDice",
  s.object({ methods: s.optional(s.record(s.string())) }),
  {},
  { scope: "client" },
);

const switchTemplate = template("table/dice-switch");
const permissionTemplate = template("table/dice-permission");

const barred = (): User.Implementation[] => players().filter((player) => !mayEnterDice(player));

const barredNames = (): string => listOf(barred().map(({ name }) => name));

const permissionView = (): object => ({ barred: barredNames(), isGM: game.user.isGM });

const permissionActions = { allowDice: () => allowManualDice(barred()) };

const permissionCard = new Card({
  kind: "dicePermission",
  schema: s.object({}),
  rule: "physical-dice",
  icon: "fa-dice",
  template: "table/dice-permission",
  view: permissionView,
  actions: () => permissionActions,
});

async function askGMForPermission(): Promise<void> {
  if (!barred().length || permissionCard.readTrusted(game.messages.contents.at(-1))) return;
  await permissionCard.post({}, { summary: t("physical-dice.barred", { players: barredNames() }), whisper: gmIds() });
}

const requestPermission = defineRequest({
  name: "askForManualDice",
  rule: "physical-dice",
  schema: s.anything(),
  run: askGMForPermission,
});

async function restoreDiceMethods(): Promise<void> {
  const { methods } = replaced.value;
  if (!methods) return;
  await setDiceMethods(methods);
  await replaced.set({});
}

export async function usePhysicalDice(wanted = true): Promise<void> {
  requireOn("physical-dice");
  if (wanted) {
    if (!mayEnterDice(game.user)) {
      await requestPermission(null);
      refuse("physical-dice.notAllowed");
    }
    if (!replaced.value.methods) await replaced.set({ methods: diceMethods() });
    await setDiceMethods({ ...diceMethods(), ...everyDie("manual") });
  } else {
    await restoreDiceMethods();
    // Manual entry may also have been chosen in Foundry's own dice settings.
    if (entersDice()) await setDiceMethods({ ...everyDie(""), default: "" });
  }
  rerenderInterface();
}

const toggle = (): Promise<void> => usePhysicalDice(!entersDice());

export const physicalDice = defineRule({
  id: "physical-dice",
  order: 420,
  sets: { sylvania: true },
  needs: ["CONFIG.Dice.fulfillment.methods.manual"],
  init(): void {
    // This restores the settings of a player who was offline when the rule was disabled.
    worldReady.listen(physicalDice.id, () => (physicalDice.on ? undefined : restoreDiceMethods()));
  },
  start(on) {
    on(sheetBar, (_actor, add) => {
      const labels = { label: t("physical-dice.switch"), hint: t("physical-dice.hint") };
      if (!game.user.isGM)
        add({ id: "physicalDice", icon: "fa-dice", ...labels, place: "menu", pressed: entersDice(), run: toggle });
    });
    on(playersRendered, (_app, list) =>
      playerRow(list, game.user)?.append(
        markAsAdded(bindActions(switchTemplate({ pressed: entersDice() }), { physicalDice: toggle })),
      ),
    );
    on(deskSections, (add) => {
      if (barred().length) add(bindActions(permissionTemplate(permissionView()), permissionActions));
    });
    on(changed("Setting"), ({ key }) => {
      if (key === "core.permissions") permissionCard.rerender();
    });
    on.stop(restoreDiceMethods);
  },
  onEnable: askGMForPermission,
});
