import { isCharacter, type Creature } from "../../../dnd5e/documents";
import type { Flag } from "../../../foundry/flags";
import { notify } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { openWindows } from "../../../foundry/window";
import { standingWritesOn } from "../../../play/consequences/finding";
import { undoObstacle, type Undoing } from "../../../play/consequences/undo";
import { nameOf } from "../../../play/creatures/names";
import { stepsIn } from "../../../play/falling";
import { beforeUse } from "../../../play/moments/activities";
import { beforeDamageApplied } from "../../../play/moments/hit-points";
import { worldReady } from "../../../play/moments/world";
import { defineRule, isOn, type On } from "../../../rulebook/rule";
import { deskCells, deskSections, type DeskCell } from "../../../play/interface/desk";
import { sheetBar } from "../../../play/interface/sheet-bar";
import { abandon } from "./ending";
import { deskSection, offerCard, openOnCasting, riteCard } from "./opening";
import { OPTIONS, RULE } from "./options";
import {
  actorOf,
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
    void (isOn(RULE) && findRite(window.rite) ? window.render() : window.close());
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
  on(worldReady, showNewRites);
  on.stop(() => queueMicrotask(redrawWindows));
}

function holdToTheRite(on: On): void {
  on(beforeDamageApplied, ({ actor, amount, card, cancel }) => {
    if (amount >= 0 || !card || !isCharacter(actor) || !isDead(actor)) return;
    notify("warn", t("resurrection.needsRite", { name: nameOf(actor, "me") }));
    cancel();
  });
  on(beforeUse, ({ activity: { actor, activation }, refuse }) => {
    if (!actor || activation.type !== "action") return;
    const contributes = openRites().some(({ contributions }) => contributions.some((part) => actorOf(part) === actor));
    if (contributes) refuse(t("resurrection.busy", { name: nameOf(actor, "me") }));
  });
}

function cellsOf(actor: Creature): DeskCell[] {
  const mark = (id: string, label: string, flag: Flag<boolean>): DeskCell[] => {
    const value = !!flag.get(actor);
    const set = (isSet: boolean): Promise<void> => flag.set(actor, isSet || undefined);
    return value || isDead(actor) ? [{ id, label, kind: "yes-or-no", value, isBad: true, set }] : [];
  };
  return [
    {
      id: "returns",
      label: t("resurrection.column"),
      value: returnsOf(actor),
      set: (count: number) => returnsFlag.set(actor, count),
    },
    ...mark("no-rapid", t("resurrection.noRapidMark"), noRapidFlag),
    ...mark("soul-lost", t("resurrection.soulLostMark"), soulLostFlag),
  ];
}

/** A rite would go on for someone who is alive. Calling it off also gives the caster back what they spent. */
function obstacleToUndo({ card, record }: Undoing): string | undefined {
  const deaths = stepsIn(standingWritesOn(card)).filter(({ after }) => after.news.includes("died"));
  const rite = openRites().find(({ fallen }) => deaths.some(({ actor }) => actor === actorOf(fallen)));
  return rite && record.rule !== RULE ? t("resurrection.callOffFirst", { name: rite.fallen.name }) : undefined;
}

export const resurrection = defineRule({
  id: RULE,
  order: 190,
  sets: { sylvania: true },
  options: OPTIONS,
  words: ({ losesSoul, perReturn }) => ({
    harder: perReturn ? t("resurrection.words.harder", { perReturn }) : "",
    failing: t(losesSoul ? "resurrection.words.lost" : "resurrection.words.again"),
  }),
  needs: ["CONFIG.Actor.documentClass.prototype.rollAbilityCheck"],
  start(on) {
    openOnCasting(on);
    holdToTheRite(on);
    keepWindowsCurrent(on);
    on.answer(undoObstacle, obstacleToUndo);
    on(deskCells, (actor, add) => cellsOf(actor).forEach(add));
    on(deskSections, (add) => add(deskSection()));
    on(sheetBar, (actor, add) => {
      const returns = returnsOf(actor);
      if (returns)
        add({ id: "returns", icon: "fa-ankh", place: "menu", label: t("resurrection.ledger.returns", { returns }) });
      if (soulLostFlag.get(actor)) add({ id: "soul-lost", icon: "fa-ghost", label: t("resurrection.soulLostMark") });
    });
  },
  async release() {
    for (const rite of openRites()) await abandon(rite);
  },
});
