import { bindActions, valueOf } from "../../foundry/actions";
import { handOver, type Combat5e, type Combatant5e } from "../../foundry/combat";
import { update } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import { mark } from "../../foundry/redraw";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { trackerParts } from "../../foundry/tracker";
import { defineRule, isOn } from "../../rulebook/rule";
import { announce } from "../../play/cards/announcement";
import { trackerDrawn } from "../../play/moments/renders";
import { defineRequest, requireOwner } from "../../play/requests/request";
import { attacksMade, isOwnTurn, keepTurnRecord } from "../../play/combat/turn-record";
import { addressOf, combatantAt, combatOf, type Address } from "./address";
import { boardOf, holderOf } from "./slots/board";
import { giveBack } from "./slots/moves";

const rowTemplate = template("initiative/you-first");

/** With slots, a character whose own slot someone else has used has nothing left to move. */
function isTooLate(combat: Combat5e, combatant: Combatant5e): boolean {
  const { actor } = combatant;
  if (combat.round > 1 || (actor && isOwnTurn(actor) && attacksMade(actor))) return true;
  if (!isOn("initiative-slots")) return combat.started && combat.turns.indexOf(combatant) < (combat.turn ?? 0);
  const board = boardOf(combat);
  const settled = holderOf(board) === combatant ? board.progress.seats.slice(0, -1) : board.progress.seats;
  return settled.some((seat) => [seat.id, seat.combatant].includes(combatant.id ?? ""));
}

const isAlly = (combatant: Combatant5e, other: Combatant5e): boolean =>
  !other.hidden && !other.isDefeated && !!other.token && other.token.disposition === combatant.token?.disposition;

const isLower = (combatant: Combatant5e, other: Combatant5e): boolean =>
  (other.initiative ?? Infinity) < (combatant.initiative ?? -Infinity);

/** If the turn was theirs it passes to whoever comes next, and theirs comes later. */
async function drop(combat: Combat5e, combatant: Combatant5e, initiative: number): Promise<void> {
  if (isOn("initiative-slots")) {
    const board = boardOf(combat);
    const inOwnSlot = holderOf(board) === combatant && board.progress.seats.at(-1)?.id === combatant.id;
    await update(combatant, { initiative });
    if (inOwnSlot) await giveBack(combat);
  } else if (combat.started && combat.combatant === combatant) {
    const { round, turn } = combat;
    const write = (): Promise<void> => update(combatant, { initiative }, { combatTurn: turn });
    await handOver(combat, { round, turn }, { starting: combat.turns[(turn ?? 0) + 1] }, write);
  } else await update(combatant, { initiative });
}

const requestDrop = defineRequest<Address & { ally: string }>({
  rule: "you-first",
  name: "letAllyGoFirst",
  async run({ ally: allyId, ...address }, sender) {
    const combat = combatOf(address);
    const combatant = requireOwner(sender, combatantAt(address));
    const ally = combat.combatants.get(allyId);
    if (!combatant.hasPlayerOwner) refuse("initiative.playersOnly");
    if (isTooLate(combat, combatant)) refuse("you-first.tooLate");
    if (!ally || !isAlly(combatant, ally)) refuse("you-first.notAnAlly");
    if (!isLower(combatant, ally)) refuse("you-first.notLower", { ally: ally.name, name: combatant.name });
    const initiative = (ally.initiative ?? 0) - 1;
    await drop(combat, combatant, initiative);
    if (!combatant.hidden)
      await announce(
        "you-first",
        t("you-first.done", { name: combatant.name, ally: ally.name, initiative: Math.round(initiative) }),
      );
  },
});

/** Drops a combatant to one below an ally's initiative. */
export async function letAllyGoFirst(combatant: Combatant5e, ally: Combatant5e): Promise<void> {
  await requestDrop({ ...addressOf(combatant), ally: addressOf(ally).combatant });
}

export const youFirst = defineRule({
  id: "you-first",
  order: 20,
  sets: { coromor: true },
  start(on) {
    keepTurnRecord(on);
    on(trackerDrawn, ({ viewed: combat }, tracker) => {
      if (!combat || combat.round > 1) return;
      for (const { id, label } of trackerParts(tracker).rows) {
        const combatant = combat.combatants.get(id);
        if (!combatant?.isOwner || !combatant.hasPlayerOwner || isTooLate(combat, combatant)) continue;
        const allies = combat.turns
          .filter((other) => isAlly(combatant, other) && isLower(combatant, other))
          .map((ally) => ({ id: ally.id, name: ally.name, initiative: Math.round((ally.initiative ?? 0) - 1) }));
        const yieldTo = (select: HTMLElement): unknown =>
          valueOf(select) && requestDrop({ ...addressOf(combatant), ally: valueOf(select) });
        if (allies.length) label.append(mark(bindActions(rowTemplate({ allies }), { yieldTo })));
      }
    });
  },
});
