// Hears every way of reaching and leaving 0 hit points. Whoever causes a step stores it in the same write; then one
// client sets the statuses and tells the rules.
import { allCreatures } from "../../dnd5e/creatures";
import { HP_PATH, isAutoDowned, isCriticalDamage, TALLY_PATHS, type DeathSaveDetails } from "../../dnd5e/death";
import { isCreature, type Actor5e, type Creature, type Message5e } from "../../dnd5e/documents";
import { naturalOf, type D20Roll, type ProcessConfig } from "../../dnd5e/rolls";
import { changesTo } from "../../foundry/hooks";
import { read } from "../../foundry/lookup";
import type { Changes } from "../../foundry/module";
import { logError, notify, showFailure } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { touches } from "../../foundry/updates";
import { Moment, Source } from "../../rulebook/moment";
import { diceSettled } from "../dice/settled";
import { nameOf } from "../creatures/names";
import { inTurn } from "../requests/request";
import { saveResult, UP, type FallEvent, type SaveResult, type Tally } from "./account";
import { beingMarked, markFall, tellFall } from "./marks";
import {
  advance,
  fallOf,
  plan,
  recordFlag,
  recordOf,
  rewrite,
  savesAreSecret,
  sheetTally,
  shownPhase,
  type FallRecord,
} from "./record";

/** Damage that is about to leave a creature at 0 hit points. */
export interface Blow {
  actor: Creature;
  /** After resistances, before temporary hit points. */
  amount: number;
  /** The damage roll's message, if the damage was applied from one. */
  message: Message5e | undefined;
  critical: boolean;
  /** It was at 0 already. A knock-out then only spares a stable creature. */
  wasDown: boolean;
  /** Leaves it unconscious, stable and out of the fight, however great the damage. */
  knockOut(): void;
}

function onDamage(actor: Actor5e, amount: number, updates: Changes, options: { originatingMessage?: Message5e }): void {
  if (!isCreature(actor) || amount <= 0 || Number(updates[HP_PATH]) > 0) return;
  const { value, temp, effectiveMax } = actor.system.attributes.hp;
  if (!effectiveMax || fallOf(actor).phase === "dead") return;
  const message = options.originatingMessage;
  const critical = isCriticalDamage(message);
  let knockOut = false;
  fallSteps.blow.emit({ actor, amount, message, critical, wasDown: value <= 0, knockOut: () => (knockOut = true) });
  const excess = amount - value - (temp ?? 0);
  Object.assign(updates, plan(actor, { type: "damage", amount, excess, critical, knockOut }).changes);
}

export const resultOf = (roll: D20Roll): SaveResult =>
  roll.isCritical && roll.isSuccess ? "critical" : saveResult(roll.total, naturalOf(roll), roll.options.target);

function onOpenSave([roll]: D20Roll[], details: DeathSaveDetails): void {
  if (!roll || savesAreSecret()) return;
  const { changes } = plan(details.subject, { type: "save", result: resultOf(roll) }, roll.parent?.id ?? undefined);
  details.updates = { ...details.updates, ...changes };
}

function refuseNeedlessSave({ subject }: ProcessConfig): boolean {
  if (!isCreature(subject) || fallOf(subject).phase === "dying") return true;
  notify("warn", t("falling.notDying", { name: nameOf(subject) }));
  return false;
}

/** The event behind hit points or a tally that someone has set outright. */
function eventOf(actor: Creature, changes: Changes): FallEvent | undefined {
  const [before, after] = [actor.system.attributes.hp.value, Number(read(changes, HP_PATH) ?? NaN)];
  if (before > 0 && after <= 0) return { type: "damage", amount: before, excess: 0 };
  if (before <= 0 && after > 0) return { type: "rise" };

  const tally: Partial<Tally> = {};
  for (const key of ["successes", "failures"] as const) {
    const count = read(changes, TALLY_PATHS[key]);
    if (typeof count !== "number" || count === sheetTally(actor)[key]) continue;
    if (savesAreSecret()) foundry.utils.setProperty(changes, TALLY_PATHS[key], 0);
    if (game.user.isGM || !savesAreSecret()) tally[key] = count;
  }
  return Object.keys(tally).length ? { type: "tally", tally } : undefined;
}

function onEdit(actor: Actor5e, changes: Changes): void {
  if (!isCreature(actor) || touches(changes, recordFlag.path)) return;
  const event = eventOf(actor, changes);
  for (const [path, value] of Object.entries(event ? plan(actor, event).changes : {})) {
    foundry.utils.setProperty(changes, path, value);
  }
}

/** The event behind a status that someone has set or removed. */
function eventOfStatuses(actor: Creature, changed: ReadonlySet<string>): FallEvent | undefined {
  const { phase } = fallOf(actor);
  if (changed.has("dead") && actor.statuses.has("dead")) return { type: "die" };
  if (changed.has("stable") && actor.statuses.has("stable")) return { type: "stabilise" };
  return changed.has(phase) && !actor.statuses.has(phase) ? { type: "reopen" } : undefined;
}

function onStatus({ parent: actor, statuses }: ActiveEffect.Implementation, ...rest: unknown[]): void {
  if (rest.at(-1) !== game.user.id || !isCreature(actor) || beingMarked.has(actor)) return;
  const event = actor.system.attributes.hp.value <= 0 && eventOfStatuses(actor, statuses);
  if (event) advance(actor, event).catch(showFailure);
}

function onStored(actor: Actor5e, changes: Changes, _options: object, userId: string): void {
  if (!isCreature(actor) || !touches(changes, recordFlag.path) || (game.users.activeGM?.id ?? userId) !== game.user.id)
    return;
  const record = recordOf(actor);
  if (!record) return;
  if (record.cause === "rewrite" && record.fall.phase === "up") return;
  const follow = async (): Promise<void> => {
    // A later step may have been stored meanwhile.
    await markFall(actor, (recordOf(actor) ?? record).fall);
    await tellFall(actor, record);
    await fallSteps.changed.run(actor, record);
  };
  diceSettled(game.messages.get(record.roll ?? ""))
    .then(() => inTurn(follow))
    .catch(showFailure);
}

/** Brings records in line with what happened while no rule kept the account. */
async function catchUp(): Promise<void> {
  for (const actor of allCreatures()) {
    const [recorded, phase] = [recordOf(actor)?.fall.phase ?? "up", shownPhase(actor)];
    if (recorded !== "up" && recorded !== phase) await rewrite(actor, { ...UP, phase, ...sheetTally(actor) });
  }
}

const source = new Source(
  ({ hook }) => {
    hook("dnd5e.preApplyDamage", onDamage);
    hook("dnd5e.preRollDeathSave", refuseNeedlessSave);
    hook("dnd5e.rollDeathSave", onOpenSave);
    hook("preUpdateActor", onEdit);
    hook("updateActor", onStored);
    hook(changesTo("ActiveEffect"), onStatus);
    hook("preCreateActiveEffect", (effect: ActiveEffect.Implementation) =>
      isCreature(effect.parent) && isAutoDowned(effect) ? false : undefined,
    );
    if (game.ready && game.user.isActiveGM) inTurn(catchUp).catch(logError);
  },
  ["CONFIG.Actor.documentClass.prototype.applyDamage", "CONFIG.Actor.documentClass.prototype.rollDeathSave"],
);

/** Listening to either keeps the book's side of falling to 0. */
export const fallSteps = {
  /** On the client that applies the damage, before anything is stored. Not waited for. */
  blow: new Moment<[blow: Blow]>(source),
  /**
   * After a step is stored and shown: for the active GM or, with none online, for whoever caused it. It runs in line
   * with the requests, and has their limits.
   */
  changed: new Moment<[actor: Creature, record: FallRecord]>(source),
};
