// Which card a roll is on. The system posts a message for each. RSReforged and Midi-QOL roll with `create: false`, drop
// the message's data, and put the rolls on the item's own card later. Only a roll's options survive that, so the module's
// flags travel there, and are set on whichever message the roll comes to.
import { parseJSON, storedFlags } from "../foundry/flags";
import { listen } from "../foundry/hooks";
import { read } from "../foundry/lookup";
import { MODULE_ID, type Changes } from "../foundry/module";
import type { Message5e } from "./documents";
import type { DamageOptions } from "./hooks";
import { kindOf } from "./messages";
import type { D20Roll, DamageRoll, MessageConfig } from "./rolls";

interface Stamp {
  id: string;
  /** JSON text. */
  flags: string;
}

interface RollData {
  options?: { houseRules?: Stamp; rollType?: string };
}

const MERGED_ROLLS = "flags.rsreforged.rolls";

/** A roll that no card has taken by then has none. */
const PATIENCE_MILLISECONDS = 30_000;

/** The card of each stamped roll of this client, or who waits for it. */
const found = new Map<string, Message5e>();
const waiting = new Map<string, ((card: Message5e | undefined) => void)[]>();

const stampOf = (roll: unknown): Stamp | undefined =>
  ((typeof roll === "string" ? parseJSON(roll) : roll) as RollData | undefined)?.options?.houseRules;

/** In a message, its data, or changes to it. */
function stampsIn(message: object): Stamp[] {
  const rolls = [read(message, "rolls"), read(message, MERGED_ROLLS)].filter(Array.isArray).flat();
  return rolls.flatMap((roll) => stampOf(roll) ?? []);
}

function stamp([roll]: Roll[], message: MessageConfig): void {
  if (!roll || message.create !== false) return;
  const flags = JSON.stringify(storedFlags(foundry.utils.expandObject(message.data ?? {})) ?? {});
  Object.assign(roll.options, { houseRules: { id: foundry.utils.randomID(), flags } });
}

/** The flags that the rolls in `data` bring to a card. Lists, such as notes, are joined. */
function flagsFrom(data: object, card: Message5e): Changes {
  const flags: Changes = {};
  for (const [key, value] of stampsIn(data).flatMap((each) => Object.entries(Object(parseJSON(each.flags))))) {
    const held = flags[key] ?? storedFlags(card)?.[key];
    const joined = Array.isArray(value) && Array.isArray(held) ? [...held, ...value] : undefined;
    flags[key] = joined ? [...new Map(joined.map((entry) => [JSON.stringify(entry), entry])).values()] : value;
  }
  return flags;
}

function noteArrival(card: Message5e): void {
  for (const { id } of stampsIn(card)) {
    found.set(id, card);
    waiting.get(id)?.forEach((resolve) => resolve(card));
    waiting.delete(id);
  }
}

export function followRollsToCards(): void {
  listen("dnd5e.postRollConfiguration", (rolls, _config, _dialog, message) => stamp(rolls, message));
  listen("preCreateChatMessage", (card) => {
    const flags = flagsFrom(card, card);
    if (Object.keys(flags).length) card.updateSource({ flags: { [MODULE_ID]: flags } } as object);
  });
  listen("preUpdateChatMessage", (card, changes) => {
    const flags = flagsFrom(changes, card);
    if (Object.keys(flags).length) foundry.utils.mergeObject(changes, { flags: { [MODULE_ID]: flags } });
  });
  listen(["createChatMessage", "updateChatMessage"], (...[card]) => noteArrival(card), { first: true });
}

/** The card on which notes and offers for a roll go, once it has one. */
export async function cardOf(roll: Roll & { parent?: Message5e }): Promise<Message5e | undefined> {
  const id = stampOf(roll)?.id;
  if (roll.parent || !id || found.has(id)) return roll.parent ?? found.get(id ?? "");
  return new Promise((resolve) => {
    waiting.set(id, [...(waiting.get(id) ?? []), resolve]);
    setTimeout(() => {
      waiting.delete(id);
      resolve(undefined);
    }, PATIENCE_MILLISECONDS);
  });
}

const mergedRolls = new WeakMap<object, Roll[]>();

function rollsOn(card: Message5e): Roll[] {
  const merged = read(card, MERGED_ROLLS);
  if (!Array.isArray(merged) || !merged.length) return card.rolls;
  if (!mergedRolls.has(merged))
    mergedRolls.set(
      merged,
      merged.map((data) => Roll.fromData(data) as Roll),
    );
  return mergedRolls.get(merged) ?? [];
}

const typeOf = (roll: Roll): string | undefined => (roll as RollData).options?.rollType;

/** The attack on a card: its own, or one that a neighbour has merged into an item's card. */
export function attackOn(card: Message5e): D20Roll | undefined {
  const kind = kindOf(card);
  if (kind === "attack") return rollsOn(card)[0] as D20Roll | undefined;
  return kind === "usage"
    ? (rollsOn(card).find((roll) => typeOf(roll) === "attack") as D20Roll | undefined)
    : undefined;
}

/** The damage and healing rolls on a card, which may hold their attack too. */
export function damageOn(card: Message5e): DamageRoll[] {
  const kind = kindOf(card);
  if (kind === "damage" || kind === "healing") return rollsOn(card) as DamageRoll[];
  const isDamage = (roll: Roll): boolean => ["damage", "healing"].includes(typeOf(roll) ?? "");
  return kind === "usage" ? (rollsOn(card).filter(isDamage) as DamageRoll[]) : [];
}

/** The card whose damage is being applied. */
export const cardBehind = (options: DamageOptions): Message5e | undefined => options.originatingMessage;
