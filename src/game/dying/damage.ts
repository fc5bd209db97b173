// Turns damage into a step of a fall. An attack's damage and its riders are applied one card at a time, and are added
// up here so that they count as one hit.
import { HP_PATH } from "../../dnd5e/death";
import type { Creature } from "../../dnd5e/documents";
import type { Changes } from "../../foundry/module";
import type { HitLink } from "../combat/hits";
import { changesForStep } from "./pending-steps";
import { fallOf, fallRecordOf, hitsFlag, recordAfter, type FallRecord, type Hit } from "./record";

/** This is enough for one creature's attacks in a turn. */
const HITS_KEPT = 8;

export interface DamageTaken {
  /** The damage after resistances and before temporary hit points. */
  amount: number;
  critical?: boolean;
  knockOut?: boolean;
  link?: HitLink;
  card?: string;
}

/** A hit that reached 0 hit points is over once the creature has been healed, has woken up, or has fallen again. */
function isOver(actor: Creature, { atZero }: Hit): boolean {
  if (!atZero) return false;
  const record = fallRecordOf(actor);
  if (record?.fellIn !== atZero.fellIn) return true;
  const hasRecovered = actor.system.attributes.hp.value > 1 || ["save", "rise"].includes(record?.cause ?? "");
  return fallOf(actor).phase === "up" && hasRecovered;
}

/** An attack has only one weapon damage roll, so a second one starts a new hit. */
function earlierPartOf(actor: Creature, link: HitLink | undefined): Hit | undefined {
  const hit = link && hitsFlag.get(actor)?.find(({ id }) => id === link.id);
  return hit && (link.isRider || !hit.hasWeaponDamage) && !isOver(actor, hit) ? hit : undefined;
}

interface HitResult {
  record?: FallRecord;
  atZero?: Hit["atZero"];
}

function startAtZero(actor: Creature, hit: Hit, { amount, card }: DamageTaken): HitResult {
  const { value, temp } = actor.system.attributes.hp;
  const excess = amount - value - (temp ?? 0);
  const { critical, knockOut } = hit;
  const record = recordAfter(actor, { type: "damage", amount: hit.amount, excess, critical, knockOut, card });
  const { fellIn } = record ?? fallRecordOf(actor) ?? {};
  const felled = !!record && record.id === fellIn;
  return { record, atZero: { felled, fellIn, warded: !!record?.news.includes("warded"), excess: Math.max(0, excess) } };
}

function continueAtZero(actor: Creature, hit: Hit, earlier: Hit, atZero: NonNullable<Hit["atZero"]>): HitResult {
  const added = Math.max(0, hit.amount - earlier.amount - (actor.system.attributes.hp.temp ?? 0));
  // Death Ward works no matter how large the damage is.
  const excess = atZero.warded ? 0 : atZero.excess + added;
  const { amount, knockOut } = hit;
  const turnsCritical = hit.critical && !earlier.critical;
  const record = recordAfter(actor, {
    type: "sameHit",
    amount,
    excess,
    added,
    felled: atZero.felled,
    turnsCritical,
    knockOut,
  });
  return { record, atZero: { ...atZero, excess } };
}

/** Returns the changes to store together with `updates`, which has dnd5e's new hit points. */
export function changesForDamage(actor: Creature, damage: DamageTaken, updates: Changes): Changes {
  const { link } = damage;
  const earlier = earlierPartOf(actor, link);
  const hit: Hit = {
    id: link?.id ?? "",
    amount: (earlier?.amount ?? 0) + damage.amount,
    critical: !!(earlier?.critical || damage.critical),
    knockOut: !!(earlier?.knockOut || damage.knockOut),
    hasWeaponDamage: !!earlier?.hasWeaponDamage || !link?.isRider,
  };
  let result: HitResult = {};
  if (earlier?.atZero) result = continueAtZero(actor, hit, earlier, earlier.atZero);
  else if (Number(updates[HP_PATH]) <= 0) result = startAtZero(actor, hit, damage);

  const { atZero } = result;
  const record = result.record && { ...result.record, hitId: link?.id };
  const changes: Changes = {};
  // Whatever kept the creature at 1 hit point does so for the whole hit.
  if (record?.hit && record.fall.phase === "up") changes[HP_PATH] = actor.system.attributes.hp.value;
  const others = (hitsFlag.get(actor) ?? []).filter(({ id }) => id !== hit.id);
  if (link) Object.assign(changes, hitsFlag.change(actor, [...others, { ...hit, atZero }].slice(-HITS_KEPT)));
  return { ...changes, ...changesForStep(actor, record, { ...updates, ...changes }) };
}
