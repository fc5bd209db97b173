import { consequenceFlag } from "../../core/consequences/record";
import { d20Of } from "../../dnd5e/rerolls";
import { MODULE_ID } from "../../foundry/module";
import { t } from "../../foundry/text";
import { readCounter } from "../../own-rules/counters/controls";
import { fail, waitForControl, type RehearsalStep, type StageWindow } from "../rehearsal/step";
import { seeInChat, watchChat } from "./chat";

export const SCRATCH_RULE = `${MODULE_ID}.rehearsal`;

const COUNTER = "rehearsal";

export const counterStep: RehearsalStep = {
  id: "counter",
  rules: {},
  get ownRule() {
    return {
      when: "sheet-button",
      counters: [{ id: COUNTER, name: t("rehearsal.cast.counter") }],
      then: [{ do: "counter", counter: COUNTER, formula: "2" }],
    };
  },
  async play(stage) {
    const { actor } = stage.cast.hero;
    const sheet = await stage.open(actor.sheet as StageWindow);
    const entry = `.hr-sheet-bar > [data-entry="counter-${COUNTER}"]`;
    const shows = (value: number): boolean =>
      readCounter(actor, COUNTER) === value &&
      sheet.querySelector<HTMLInputElement>(`${entry} input`)?.value === String(value);
    (await waitForControl(stage, sheet, `${entry} [data-step="1"]`, "counter")).click();
    await stage.until(() => shows(1), "counterUnchanged");
    (await waitForControl(stage, sheet, `.hr-sheet-bar > [data-entry="${SCRATCH_RULE}"]`, "ownButton")).click();
    await stage.until(() => shows(1 + 2), "counterUnchanged");
    await stage.quiet();
  },
};

const DAMAGE = 4;

export const damageTaken: RehearsalStep = {
  id: "damageTaken",
  rules: {},
  ownRule: { when: "before-taking-damage", then: [{ do: "change-damage", formula: "@damage.amount / 2" }] },
  async play(stage) {
    const { actor } = stage.cast.hero;
    const [before, posted] = [actor.system.attributes.hp.value, watchChat()];
    const taken = (): number => before - actor.system.attributes.hp.value;
    await actor.applyDamage([{ value: DAMAGE, type: "slashing" }]);
    if (taken() !== DAMAGE / 2) fail("wrongDamageTaken", { taken: taken(), expected: DAMAGE / 2 });
    const card = await stage.until(
      () => posted().find((each) => consequenceFlag.get(each)?.state === "done"),
      "noCard",
    );
    (await seeInChat(stage, [card], '[data-hr-action="undo"]', "undo")).click();
    await stage.until(
      () => taken() === DAMAGE,
      "wrongDamageTaken",
      () => ({ taken: taken(), expected: DAMAGE }),
    );
    await stage.quiet();
    await actor.applyDamage(-DAMAGE);
  },
};

/** No d20 test of the hero's can reach this. */
const HOPELESS_DC = 40;

export const changedResult: RehearsalStep = {
  id: "changedResult",
  rules: {},
  ownRule: { when: "after-check", then: [{ do: "succeed" }] },
  async play(stage) {
    const posted = watchChat();
    const { actor } = stage.cast.hero;
    // This is how the card is known to be the rehearsal's.
    const message = { data: { speaker: { actor: actor.id, alias: actor.name } } };
    await actor.rollAbilityCheck({ ability: "str", target: HOPELESS_DC }, { configure: false }, message);
    const card = await stage.until(() => posted().find(d20Of), "noCard");
    const seen = { total: d20Of(card)?.total, dc: HOPELESS_DC };
    if (!d20Of(card)?.isSuccess) fail("notSucceeded", seen);
    await seeInChat(stage, [card], `.hr-note[data-rule="${SCRATCH_RULE}"]`, "note");
    await stage.quiet();
    return { seen };
  },
};
