// The rehearsal can fail: each quirk and guess of the stand-in is turned round, and each piece of markup renamed.
// One case does several at once. `SWEEP=1` does each by itself.
import { describe, expect, test } from "vitest";
import { QUIRKS } from "../stand-in/server/world.mjs";
import { gm, table } from "../support/table.js";
import { hook, rehearse, rename, replace, stored, troubles } from "./rehearsing.js";

const SLOW = 120_000;

const differs = (words) => expect.stringMatching(new RegExp(`^differs: .*${words}`));
const failed = (words) => expect.stringMatching(new RegExp(`^failed: .*${words}`));

const QUIRK_WORDS = {
  endsByIndex: "not the turn’s holder who ends it",
  nullTurnIsNobody: "starts nobody’s",
  removalStepsBack: "does not begin the next round",
  silentSkips: "passed over get no events",
  soundContext: "bare round",
};

/** Has `change` see each call of a hook on the GM's client first. It may return the arguments to call it with. */
const beforeHooks = (change) =>
  replace(
    gm.Hooks,
    "callAll",
    (callAll) =>
      (...call) =>
        callAll.apply(gm.Hooks, change(...call) ?? call),
  );

const withoutHook = (missing) => beforeHooks((name) => (name === missing ? ["nothing"] : undefined));

/** By their numbers in the stand-in's README: how to turn one round, and what the rehearsal then says. */
const GUESSES = {
  "1, the order in a combatant's hook": [
    () => hook(gm, "updateCombatant", ({ parent }) => void parent.turns.sort(parent._sortCombatants)),
    { turnEvents: differs("sees the new order") },
  ],
  "2, an invalid update is skipped": [
    () =>
      replace(gm.Hooks, "onError", () => (_location, error) => {
        throw error;
      }),
    {},
  ],
  "3, numbers are clamped": [
    () =>
      replace(
        gm.foundry.data.fields.NumberField.prototype,
        "clean",
        (clean) =>
          function (value, ...rest) {
            return typeof value === "number" ? value : clean.call(this, value, ...rest);
          },
      ),
    { assumptions: differs("not clamped") },
  ],
  "4, an unlinked token's hooks": [
    () =>
      hook(gm, "updateActor", ({ token }, ...rest) => void (token && gm.Hooks.callAll("updateToken", token, ...rest))),
    { assumptions: differs("Actor hook alone") },
  ],
  "5, the user in an update hook": [
    () =>
      beforeHooks((name, actor, ...rest) =>
        name === "updateActor" && actor.isToken ? [name, actor, ...rest.with(-1, null)] : undefined,
      ),
    { assumptions: differs("does not name the user") },
  ],
  "6, combatTurnChange on going back": [
    () =>
      beforeHooks((name, _combat, from, to) =>
        name === "combatTurnChange" && to.turn < from.turn ? ["nothing"] : undefined,
      ),
    { turnEvents: differs("combatTurnChange") },
  ],
  "7, a missing @value": [
    () =>
      replace(
        gm.scope.Roll,
        "replaceFormulaData",
        (fill) =>
          function (formula, data, options) {
            return fill.call(this, formula, data, {
              ...options,
              missing: formula.includes("@nothing") ? "1" : options?.missing,
            });
          },
      ),
    { assumptions: differs("@value is not 0") },
  ],
  "8, when effects expire": [
    () =>
      replace(gm.scope.ActiveEffect, "registry", () => ({
        refresh() {},
        add() {},
        delete() {},
        addFromParent() {},
        deleteFromParent() {},
      })),
    {},
  ],
  "9, the walls that a collision test knows": [
    () => replace(gm.CONFIG.Canvas.polygonBackends.move, "testCollision", () => () => false),
    {},
  ],
  "10, the tracker's menu": [
    async () => {
      withoutHook("getCombatTrackerContextOptions");
      await gm.ui.combat.close();
      await gm.ui.combat.render({ force: true });
    },
    { tracker: failed("menu has none") },
  ],
  "11, the speaker": [
    () =>
      replace(
        gm.scope.ChatMessage,
        "getSpeaker",
        (getSpeaker) =>
          function (options = {}) {
            return Object.keys(options).join() === "actor" ? { alias: "Someone" } : getSpeaker.call(this, options);
          },
      ),
    { assumptions: differs("speaker") },
  ],
  "13, a token with no base actor": [
    () =>
      hook(gm, "preDeleteActor", (actor) => {
        for (const token of gm.canvas.scene.tokens.filter(
          ({ actorId, actorLink }) => actorId === actor.id && !actorLink,
        ))
          Object.defineProperty(token, "actor", { value: token.actor });
      }),
    { assumptions: differs("keeps an actor") },
  ],
};

const PART = "data-application-part";

/** The step that must fail, with what, and the renamings that cause it. */
const MARKUP = [
  ["tracker", "tracker’s list", "renderCombatTracker", [PART, "tracker"], ["class", "combat-tracker"]],
  ["tracker", "tracker’s heading", "renderCombatTracker", ["class", "encounter-title"]],
  ["tracker", "tracker’s rows", "renderCombatTracker", ["data-combatant-id"]],
  ["tracker", "controls of a row", "renderCombatTracker", ["class", "combatant-controls"]],
  ["flankedAttack", "dialog’s buttons", "renderRollConfigurationDialog", [PART, "buttons"]],
  ["critical", "body of a chat card", "dnd5e.renderChatMessage", ["class", "message-content"]],
  ["breather", "body of a rest dialog", "renderBaseRestDialog", [PART, "content"]],
  ["settings", "checkboxes", "renderSettingsConfig", ["name"]],
  ["sheet", "body of a creature’s sheet", "renderActorSheetV2", ["class", "tab-body"]],
  ["itemSheet", "Description tab", "renderItemSheet5e", [PART, "description"], ["data-tab", "description"]],
  ["itemSheet", "Details tab", "renderItemSheet5e", [PART, "details"], ["data-tab", "details"]],
  ["toolPicker", "dialog’s fields", "renderRollConfigurationDialog", [PART, "configuration"]],
  ["potion", "dialog that uses an item", "renderActivityUsageDialog", [PART, "footer"]],
  ["sceneSheet", "scene’s configuration", "renderSceneConfig", ["data-tab", "basics"], ["class", "form-footer"]],
  ["hud", "left column", "renderTokenHUD", ["class", "left"]],
  ["playerList", "rows in the list", "renderPlayers", ["data-user-id"]],
  ["playerList", "active players", "renderPlayers", ["id", "players-active"]],
];

function renameAll([, , renderHook, ...names]) {
  for (const name of names) rename(gm, renderHook, ...name);
}

/** The troubles of a rehearsal, which must have left nothing behind. */
async function troublesFound() {
  const before = stored();
  const report = await rehearse();
  expect(stored()).toEqual(before);
  return troubles(report);
}

test(
  "every quirk, some renamed markup, a hidden control and a silent system, all at once",
  async () => {
    table.world.setQuirks(Object.fromEntries(QUIRKS.map((name) => [name, true])));
    MARKUP.filter(([step]) => ["hud", "sheet"].includes(step)).forEach(renameAll);
    hook(gm, "renderPlayers", (_app, list) => void (list.querySelector("#players-active").hidden = true));
    replace(
      gm.Hooks,
      "call",
      (call) =>
        (name, ...args) =>
          name === "dnd5e.postDamageRollConfiguration" || call(name, ...args),
    );
    const found = await troublesFound();
    expect(found).toEqual({
      turnEvents: differs(""),
      critical: failed("not one die, its maximum and the bonus"),
      counter: failed("body of a creature’s sheet"),
      sheet: failed("body of a creature’s sheet"),
      hud: failed("left column"),
      playerList: failed("cannot be seen"),
    });
    expect(QUIRKS.filter((name) => !found.turnEvents.includes(QUIRK_WORDS[name]))).toEqual([]);
  },
  SLOW,
);

describe.runIf(process.env.SWEEP)("one at a time", { timeout: SLOW }, () => {
  test.each(QUIRKS)("the quirk %s is named, and no step fails for it", async (name) => {
    table.world.setQuirks({ [name]: true });
    const found = await troublesFound();
    expect(found).toEqual({ turnEvents: differs("") });
    expect(QUIRKS.filter((each) => found.turnEvents.includes(QUIRK_WORDS[each]))).toEqual([name]);
  });

  test.each(Object.keys(GUESSES))("guess %s", async (name) => {
    const [turnRound, expected] = GUESSES[name];
    await turnRound();
    expect(await troublesFound()).toEqual(expected);
    if (expected.tracker) gm.discard();
  });

  test("a Foundry that raises no turn events", async () => {
    const CoreCombat = gm.foundry.documents.Combat;
    replace(CoreCombat.prototype, "_manageTurnEvents", () => async () => {});
    expect(await troublesFound()).toMatchObject({ turnEvents: failed("raised no event") });
  });

  test.each(MARKUP.map((entry) => [entry[1], entry]))("renamed: %s", async (words, entry) => {
    renameAll(entry);
    expect((await troublesFound())[entry[0]]).toEqual(failed(`Did not find [^.]*${words}`));
  });
});
