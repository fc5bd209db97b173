import { MARKED_UNDONE } from "../../../core/consequences/record";
import { undone } from "../../../core/consequences/reversing";
import type { Write } from "../../../core/consequences/writes/kind";
import { defineRule, isOn, type On } from "../../../core/rules/rule";
import { isCharacter, type Creature } from "../../../dnd5e/documents";
import { update, type Flag } from "../../../foundry/flags";
import { notify, showFailure } from "../../../foundry/notify";
import { windowsWithId } from "../../../foundry/open-windows";
import { t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import { fallStepsIn } from "../../../game/dying";
import { beforeUse } from "../../../game/events/activities";
import { beforeDamageApplied } from "../../../game/events/hit-points";
import { worldReady } from "../../../game/events/world";
import { deskCells, deskSections, type DeskCell } from "../../../game/ui/desk";
import { sheetBar } from "../../../game/ui/sheet-bar";
import { cancelRite } from "./ending";
import { deskSection, openingCard, openOnCasting, riteCard, showRite } from "./opening";
import { OPTIONS, RULE } from "./options";
import {
  actorOfParticipant,
  findRite,
  isDead,
  kindOfRite,
  noRapidFlag,
  openRites,
  ritesChanged,
  soulLostFlag,
  timesRaised,
  timesRaisedFlag,
} from "./rite";
import type { RiteWindow } from "./window";

/** The rites whose window has opened automatically on this client. If the user closes one, it stays closed. */
const shown = new Set<string>();

function rerenderWindows(): void {
  for (const window of windowsWithId<RiteWindow>("house-rules-rite")) {
    void (isOn(RULE) && findRite(window.rite) ? window.render() : window.close());
  }
}

/** A rapid rite can happen during combat, so it only gets a card and no window. */
function showNewRites(): void {
  for (const rite of openRites()) {
    const concernsUser = kindOfRite(rite) === "communal" || (kindOfRite(rite) === "guaranteed" && game.user.isGM);
    if (concernsUser && !shown.has(rite.id)) showRite(rite.id).catch(showFailure);
    shown.add(rite.id);
  }
}

function keepWindowsCurrent(on: On): void {
  on(ritesChanged, () => {
    rerenderWindows();
    showNewRites();
    riteCard.rerender();
    openingCard.rerender();
  });
  on(worldReady, showNewRites);
  on.stop(() => queueMicrotask(rerenderWindows));
}

function holdToTheRite(on: On): void {
  on(beforeDamageApplied, ({ actor, amount, card, cancel }) => {
    if (amount >= 0 || !card || !isCharacter(actor) || !isDead(actor)) return;
    notify("warn", t("resurrection.needsRite", { name: nameOf(actor, "me") }));
    cancel();
  });
  on(beforeUse, ({ activity: { actor, activation }, refuse }) => {
    if (!actor || activation.type !== "action") return;
    const contributes = openRites().some(({ contributions }) =>
      contributions.some((part) => actorOfParticipant(part) === actor),
    );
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
      value: timesRaised(actor),
      set: (count: number) => timesRaisedFlag.set(actor, count),
    },
    ...mark("no-rapid", t("resurrection.noRapidMark"), noRapidFlag),
    ...mark("soul-lost", t("resurrection.soulLostMark"), soulLostFlag),
  ];
}

/** If a death is undone, its rite is called off and the caster is refunded. */
async function callOffForTheLiving(writes: Write[]): Promise<void> {
  const revived = fallStepsIn(writes).filter(({ actor, after }) => after.news.includes("died") && !isDead(actor));
  for (const rite of openRites().filter(({ fallen }) =>
    revived.some(({ actor }) => actor === actorOfParticipant(fallen)),
  )) {
    const opening = riteCard.all().find((card) => riteCard.readTrusted(card)?.rite === rite.id);
    await cancelRite(rite);
    if (opening) await update(opening, MARKED_UNDONE);
  }
}

export const resurrection = defineRule({
  id: RULE,
  order: 190,
  sets: { sylvania: true },
  options: OPTIONS,
  needs: ["CONFIG.Actor.documentClass.prototype.rollAbilityCheck"],
  start(on) {
    openOnCasting(on);
    holdToTheRite(on);
    keepWindowsCurrent(on);
    on(undone, (_undoing, writes) => callOffForTheLiving(writes));
    on(deskCells, (actor, add) => cellsOf(actor).forEach(add));
    on(deskSections, (add) => add(deskSection()));
    on(sheetBar, (actor, add) => {
      const returns = timesRaised(actor);
      if (returns)
        add({ id: "returns", icon: "fa-ankh", place: "menu", label: t("resurrection.ledger.returns", { returns }) });
      if (soulLostFlag.get(actor)) add({ id: "soul-lost", icon: "fa-ghost", label: t("resurrection.soulLostMark") });
    });
  },
  async onDisable() {
    for (const rite of openRites()) await cancelRite(rite);
  },
});
