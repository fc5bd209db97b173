import { announce } from "../../core/cards/announcement";
import { enqueue } from "../../core/requests";
import { defineRule, type Rule } from "../../core/rules/rule";
import type { Combat5e } from "../../foundry/combat";
import { Flag } from "../../foundry/flags";
import { showFailure } from "../../foundry/notify";
import { markAsAdded } from "../../foundry/rerender";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { addControl, combatantRows } from "../../foundry/tracker";
import { currentCombatant } from "../../foundry/turn-order";
import { updated } from "../../game/events/documents";
import { trackerRendered } from "../../game/events/renders";
import { gamePaused, gmTookOver } from "../../game/events/world";
import { nameAndAudienceOfCombatant } from "./address";

const OPTIONS = {
  seconds: { type: "number", initial: 60, min: 10, max: 600, step: 5 },
  endsTurn: { type: "boolean", initial: false },
} as const;

/** `left` is in milliseconds, as of the server's time `since`. While the game is paused there is no `since`. */
const timerSchema = s.object({ turn: s.string(), left: s.number(), since: s.optional(s.number()) });
type Timer = s.Infer<typeof timerSchema>;

const timerFlag = new Flag("turnTimer", timerSchema, { asText: true });
const timerTemplate = template("initiative/timer");

const SECOND = 1000;
const WARNING_SECONDS = 10;

/** Returns a key for the current turn, if it is timed. */
function timedTurnOf(combat: Combat5e): string | undefined {
  const current = currentCombatant(combat);
  return current && turnTimer.appliesTo(current.actor) ? `${combat.round} ${current.id}` : undefined;
}

function timerOf(combat: Combat5e): Timer | undefined {
  const timer = timerFlag.get(combat);
  return timer?.turn === timedTurnOf(combat) ? timer : undefined;
}

/** The server's time starts again from 0 when it restarts. */
const timeLeft = ({ left, since = Infinity }: Timer): number =>
  Math.max(0, left - Math.max(0, game.time.serverTime - since));

/** Starts, pauses or resumes a combat's timer. Returns true if the turn should end. */
async function updateTimer(combat: Combat5e): Promise<boolean> {
  const [turn, timer] = [timedTurnOf(combat), timerOf(combat)];
  if (!game.combats.has(combat.id ?? "") || !turnTimer.on) return false;
  if (!turn) await timerFlag.unset(combat);
  else if (!timer || game.paused === (timer.since !== undefined)) {
    const left = timer ? timeLeft(timer) : turnTimer.options.seconds * SECOND;
    await timerFlag.set(combat, { turn, left, since: game.paused ? undefined : game.time.serverTime });
  } else if (timer.left && !timeLeft(timer)) {
    await timerFlag.set(combat, { ...timer, left: 0 });
    return turnTimer.options.endsTurn;
  }
  return false;
}

async function updateTimers(): Promise<void> {
  for (const combat of game.user.isActiveGM ? game.combats : []) {
    const current = currentCombatant(combat);
    if (!(await enqueue(() => updateTimer(combat))) || !current || currentCombatant(combat) !== current) continue;
    const { name, whisper } = nameAndAudienceOfCombatant(current);
    await announce(turnTimer.id, t("turn-timer.ended", { name }), { whisper });
    await combat.nextTurn();
  }
}

function viewOf(timer: Timer): object {
  const seconds = Math.ceil(timeLeft(timer) / SECOND);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return { text: seconds ? clock : t("turn-timer.over"), isLow: seconds <= WARNING_SECONDS };
}

export const turnTimer: Rule<typeof OPTIONS> = defineRule({
  id: "turn-timer",
  order: 26,
  options: OPTIONS,
  appliesTo: "players",
  start(on) {
    const shown = new Map<HTMLElement, Combat5e>();
    let ticking: ReturnType<typeof setTimeout> | undefined;
    let isStopped = false;
    const tick = (): void => {
      clearTimeout(ticking);
      if (isStopped) return;
      for (const [holder, combat] of shown) {
        const timer = timerOf(combat);
        if (timer && holder.isConnected) holder.replaceChildren(...timerTemplate(viewOf(timer)).childNodes);
        else shown.delete(holder);
      }
      const running = game.combats.contents
        .flatMap((combat) => timerOf(combat) ?? [])
        .filter(({ left, since }) => left && since !== undefined);
      if (running.some((timer) => !timeLeft(timer))) updateTimers().catch(showFailure);
      if (running.length) ticking = setTimeout(tick, SECOND);
    };
    on.stop(() => {
      isStopped = true;
      clearTimeout(ticking);
    });
    on.any([updated("Combat"), gamePaused, gmTookOver], () => updateTimers().then(tick));
    on(trackerRendered, ({ viewed }, tracker) => {
      const timer = viewed && timerOf(viewed);
      const [, controls] =
        combatantRows(viewed, tracker).find(([combatant]) => combatant === currentCombatant(viewed)) ?? [];
      if (!timer || !controls) return;
      const holder = markAsAdded(timerTemplate(viewOf(timer)));
      addControl(controls, holder);
      shown.set(holder, viewed);
      clearTimeout(ticking);
      ticking = setTimeout(tick, SECOND);
    });
  },
  onEnable: updateTimers,
  async onDisable() {
    for (const combat of game.combats) await timerFlag.unset(combat);
  },
});
