import { isCharacter, type Activity, type Actor5e, type Creature } from "../../../dnd5e/documents";
import type { Flag } from "../../../foundry/flags";
import { notify } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { openWindows } from "../../../foundry/window";
import { defineRule, isOn, type On } from "../../../rulebook/rule";
import { deskCells, deskSections, type DeskCell } from "../../../play/interface/desk";
import { sheetBar } from "../../../play/interface/sheet-bar";
import { abandon } from "./ending";
import { deskSection, offerCard, openOnCasting, refuseVainCasting, riteCard } from "./opening";
import {
  findRite,
  isDead,
  kindOf,
  noRapidFlag,
  openRites,
  returnsFlag,
  returnsOf,
  ritesChanged,
  soulLostFlag,
} from "./rite";
import { RiteWindow } from "./window";

/** The rites that have come up by themselves on this client. One that the user has closed stays closed. */
const shown = new Set<string>();

function redrawWindows(): void {
  for (const window of openWindows(RiteWindow)) {
    void (isOn("resurrection") && findRite(window.rite) ? window.render() : window.close());
  }
}

/** A rapid rite may come mid-fight, where its card is enough. */
function showNewRites(): void {
  for (const rite of openRites()) {
    const concernsUser = kindOf(rite) === "communal" || (kindOf(rite) === "guaranteed" && game.user.isGM);
    if (concernsUser && !shown.has(rite.id)) void new RiteWindow(rite.id).open();
    shown.add(rite.id);
  }
}

function keepWindowsCurrent(on: On): void {
  on(ritesChanged, () => {
    redrawWindows();
    showNewRites();
    riteCard.redraw();
    offerCard.redraw();
  });
  on.hook("ready", showNewRites);
  on.stop(() => queueMicrotask(redrawWindows));
}

function refuseHealingTheDead(actor: Actor5e, amount: number, _updates: object, options: object): boolean {
  if (amount >= 0 || !("originatingMessage" in options) || !isCharacter(actor) || !isDead(actor)) return true;
  notify("warn", t("resurrection.needsRite", { name: actor.name }));
  return false;
}

function refuseContributorsAction({ actor, activation }: Activity): boolean {
  const contributes = openRites().some(({ contributions }) => contributions.some((part) => part.actor === actor?.uuid));
  if (!actor || !contributes || activation.type !== "action") return true;
  notify("warn", t("resurrection.busy", { name: actor.name }));
  return game.user.isGM;
}

function cellsOf(actor: Creature): DeskCell[] {
  const mark = (id: string, label: string, flag: Flag<boolean>): DeskCell[] =>
    flag.get(actor) || isDead(actor)
      ? [{ id, label, value: Number(!!flag.get(actor)), max: 1, set: (value) => flag.set(actor, !!value || undefined) }]
      : [];
  return [
    {
      id: "returns",
      label: t("resurrection.column"),
      value: returnsOf(actor),
      set: (count) => returnsFlag.set(actor, count),
    },
    ...mark("no-rapid", t("resurrection.noRapidMark"), noRapidFlag),
    ...mark("soul-lost", t("resurrection.soulLostMark"), soulLostFlag),
  ];
}

export const resurrection = defineRule({
  id: "resurrection",
  order: 190,
  sets: { sylvania: true },
  needs: [
    "CONFIG.Actor.documentClass.prototype.rollAbilityCheck",
    "CONFIG.Actor.documentClass.prototype.endConcentration",
  ],
  start(on) {
    on.hook(
      "dnd5e.preUseActivity",
      (activity: Activity) => refuseVainCasting(activity) && refuseContributorsAction(activity),
    );
    on.hook("dnd5e.postUseActivity", openOnCasting);
    on.hook("dnd5e.preApplyDamage", refuseHealingTheDead);
    keepWindowsCurrent(on);
    on(deskCells, (actor, add) => cellsOf(actor).forEach(add));
    on(deskSections, (add) => add(deskSection()));
    on(sheetBar, (actor, add) => {
      const returns = returnsOf(actor);
      if (returns) add({ id: "returns", icon: "fa-ankh", label: t("resurrection.ledger.returns", { returns }) });
      if (soulLostFlag.get(actor)) add({ id: "soul-lost", icon: "fa-ghost", label: t("resurrection.soulLostMark") });
    });
  },
  async release() {
    for (const rite of openRites()) await abandon(rite);
  },
});
