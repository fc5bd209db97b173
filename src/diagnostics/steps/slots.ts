import type { Combatant5e } from "../../foundry/combat";
import { read } from "../../foundry/lookup";
import { MODULE_ID } from "../../foundry/module";
import { listOf, t } from "../../foundry/text";
import { showSidebarTab } from "../../foundry/visibility";
import { turnEnded, turnStarted } from "../../game/combat/turns";
import { fail, type RehearsalStep, waitForControl, type Stage } from "../rehearsal/step";

interface SlotsApi {
  fillSlot(combatant: Combatant5e): Promise<void>;
  setSide(combatant: Combatant5e, side: string): Promise<void>;
}

const rules = { "initiative-slots": {} };

const api = (): SlotsApi => read(game.modules.get(MODULE_ID), "api") as SlotsApi;

/** Starts a combat with two players' slots, of which the first is open, and then two of the GM's. */
async function begin(stage: Stage): ReturnType<Stage["createCombat"]> {
  const combat = await stage.createCombat();
  for (const combatant of [combat.combatants.hero, combat.combatants.ally]) await api().setSide(combatant, "players");
  await combat.combat.startCombat();
  return combat;
}

async function seeMenuEntry(stage: Stage, control: HTMLElement): Promise<void> {
  const label = t("initiative-slots.sideChoices.fixed");
  const { left: clientX, top: clientY } = control.getBoundingClientRect();
  stage.afterwards(() => ui.context?.close());
  control.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, cancelable: true, clientX, clientY }));
  await stage.until(() => document.querySelector("#context-menu")?.textContent?.includes(label), "noMenuEntry");
}

export const tracker: RehearsalStep = {
  id: "tracker",
  rules,
  async play(stage) {
    stage.afterwards(showSidebarTab("combat"));
    const { combat, combatants } = await begin(stage);
    const element = await stage.until(() => ui.combat?.element, "noWindow");
    await waitForControl(stage, element, ".hr-slots-open", "slots");
    (await waitForControl(stage, element, `[data-candidate="${combatants.ally.id}"]`, "take")).click();
    await stage.until(() => combat.started && combat.combatant === combatants.ally, "notTaken");
    await stage.quiet();
    await seeMenuEntry(stage, element.querySelector<HTMLElement>(".hr-slot-row") ?? element);
  },
};

export const slots: RehearsalStep = {
  id: "slots",
  rules,
  async play(stage) {
    const events: string[] = [];
    const starts = ({ name }: Combatant5e): string => t("rehearsal.starts", { name });
    const ends = ({ name }: Combatant5e): string => t("rehearsal.ends", { name });
    stage.on(turnStarted, (combatant) => void events.push(starts(combatant)));
    stage.on(turnEnded, (combatant) => void events.push(ends(combatant)));

    async function expectAfter(move: Promise<unknown>, ...expected: string[]): Promise<void> {
      const words = (events: string[]): string => listOf(events) || t("rehearsal.nothing");
      const data = (): Record<string, string> => ({ expected: words(expected), heard: words(events) });
      await move;
      await stage.until(() => events.length >= expected.length, "wrongTurns", data);
      await stage.quiet();
      if (events.join() !== expected.join()) fail("wrongTurns", data());
      events.length = 0;
    }

    const { combat, combatants } = await begin(stage);
    const { hero, ally, foe, brute } = combatants;
    const { fillSlot } = api();
    await expectAfter(fillSlot(ally), starts(ally));
    await expectAfter(combat.nextTurn(), ends(ally), starts(hero));
    await expectAfter(combat.nextTurn());
    await expectAfter(fillSlot(brute), ends(hero), starts(brute));
    await expectAfter(combat.nextTurn(), ends(brute), starts(foe));
    await expectAfter(combat.nextTurn());

    await expectAfter(fillSlot(hero), ends(foe), starts(hero));
    await expectAfter(combat.nextTurn(), ends(hero), starts(ally));
    await expectAfter(combat.previousTurn());
    if (combat.combatant !== hero) fail("notBack");
    await expectAfter(combat.nextTurn());
    await expectAfter(combat.nextTurn());
    await expectAfter(fillSlot(foe), ends(ally), starts(foe));
    await expectAfter(combat.nextTurn(), ends(foe), starts(brute));

    await expectAfter(brute.delete());
    await expectAfter(fillSlot(ally), starts(ally));
    if (combat.round !== 3) fail("wrongRound", { round: combat.round });
  },
};
