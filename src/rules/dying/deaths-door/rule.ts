import { allCreatures } from "../../../dnd5e/creatures";
import { isCreature, type Creature } from "../../../dnd5e/documents";
import { registerStatus, setStatus } from "../../../dnd5e/statuses";
import { gmIds } from "../../../foundry/messages";
import { iconPath } from "../../../foundry/module";
import { notify, refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { orUndo } from "../../../foundry/undo";
import { defineRule } from "../../../rulebook/rule";
import { announce } from "../../../play/cards/announcement";
import { RollPurpose } from "../../../play/requests/ask";
import { deskCells } from "../../../play/interface/desk";
import {
  addExhaustion,
  DEADLY_EXHAUSTION,
  exhaustionOwed,
  exhaustionWouldKill,
  owedFlag,
  setExhaustionOwed,
} from "../../../play/creatures/exhaustion";
import { advance, AT_DEATHS_DOOR, fallOf, fallSteps, markFall, recordOf, type FallRecord } from "../../../play/falling";
import { fightLeft, inFight } from "../../../play/combat/fights";
import { inTurn } from "../../../play/requests/request";
import { sheetBar } from "../../../play/interface/sheet-bar";
import { announceDoor, doorCard, noticedFlag, refuseUnnoticedAid, withdrawAid } from "./stabilising";

const EXHAUSTION = 3;

const doorSave = new RollPurpose<{ dc: number }>({
  name: "deathsDoor",
  rule: "deaths-door",
  async answered({ dc }, { total }, actor) {
    if (!actor || fallOf(actor).doorDC !== dc) refuse("ask.closed");
    if (total < dc) return;
    const owed = { [owedFlag.path]: exhaustionOwed(actor) + EXHAUSTION, [noticedFlag.path]: [] };
    await advance(actor, { type: "stand" }, owed);
  },
  revisable: ({ dc }, _answer, actor) => !!actor && fallOf(actor).doorDC === dc,
});

async function offer(actor: Creature, dc: number): Promise<void> {
  if (!game.user.isGM) return notify("warn", t("deaths-door.noGM", { name: actor.name, dc }));
  const lines = [t("deaths-door.prompt", { name: actor.name, levels: EXHAUSTION })];
  if (exhaustionWouldKill(actor, EXHAUSTION)) lines.push(t("deaths-door.deadly"));
  await doorSave.ask({ who: actor, test: { kind: "save", ability: "con" }, prompt: lines.join(" "), dc, data: { dc } });
}

async function landExhaustion(actor: Creature): Promise<void> {
  const levels = exhaustionOwed(actor);
  if (!levels) return;
  await setExhaustionOwed(actor, 0);
  await orUndo(
    () => addExhaustion(actor, levels),
    () => setExhaustionOwed(actor, levels),
  );
  await announce("deaths-door", t("deaths-door.paid", { name: actor.name, levels }));
}

async function follow(actor: Creature, { fall, news, wasProne }: FallRecord): Promise<void> {
  if (news.includes("fell") && fall.doorDC) return offer(actor, fall.doorDC);
  if (!game.user.isGM) return;
  if (!fall.doorDC) await doorSave.withdraw((_data, uuid) => uuid === actor.uuid);
  if (!fall.atDoor) await withdrawAid(actor);
  if (!news.includes("stood")) return;
  if (!wasProne) await setStatus(actor, "prone", false);
  await announceDoor(actor);
  if (!inFight(actor)) await landExhaustion(actor);
}

export const deathsDoor = defineRule({
  id: "deaths-door",
  order: 180,
  sets: { coromor: true },
  init() {
    const img = iconPath("deaths-door");
    registerStatus(AT_DEATHS_DOOR, { name: "deaths-door.status", img, hud: false });
  },
  start(on) {
    on(fallSteps.changed, follow);
    on(fightLeft, (actor) => inTurn(() => (isCreature(actor) ? landExhaustion(actor) : undefined)));
    on.hook("dnd5e.preUseActivity", refuseUnnoticedAid);
    on.hook(["createActiveEffect", "deleteActiveEffect"], ({ statuses }: ActiveEffect.Implementation) => {
      if (statuses.has(AT_DEATHS_DOOR) || statuses.has("prone")) doorCard.redraw();
    });
    on(sheetBar, (actor, add) => {
      const levels = exhaustionOwed(actor);
      if (fallOf(actor).atDoor)
        add({ id: "deaths-door", icon: "fa-door-open", label: t("deaths-door.status"), hint: t("deaths-door.hint") });
      if (levels) add({ id: "exhaustion-owed", icon: "fa-hourglass-half", label: t("deaths-door.owed", { levels }) });
    });
    on(deskCells, (actor, add) =>
      add({
        id: "exhaustion-owed",
        label: t("deaths-door.column"),
        value: exhaustionOwed(actor),
        max: Math.max(DEADLY_EXHAUSTION, exhaustionOwed(actor)),
        set: (levels) => setExhaustionOwed(actor, levels),
      }),
    );
  },
  async release() {
    await doorSave.withdraw();
    await withdrawAid();
    for (const actor of allCreatures()) {
      const [levels, fall] = [owedFlag.get(actor), recordOf(actor)?.fall];
      if (fall?.atDoor || fall?.doorDC) await markFall(actor, (await advance(actor, { type: "collapse" })).fall);
      if (!levels) continue;
      await setExhaustionOwed(actor, 0);
      await announce("deaths-door", t("deaths-door.forgiven", { name: actor.name, levels }), { whisper: gmIds() });
    }
  },
});
