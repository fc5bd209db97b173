// The built-in injury table, from the worst result on a 1 to the mildest on a 20.
import type { Creature } from "../../../dnd5e/documents";
import { hinder, lowerMaxHP, slowBy, type Hindrance } from "../../../dnd5e/hindrances";

interface Injury {
  id: string;
  hindrances?: Hindrance[];
  /** The speed that is lost, in feet. */
  slows?: number;
  /** The points that are lost from the hit point maximum, up to half of it. */
  drains?: number;
  status?: string;
}

export const INJURIES: Injury[] = [
  { id: "spine", slows: 15, hindrances: [hinder.saves("dex", "str"), hinder.skills("acr", "ath")] },
  { id: "heart", drains: 10, hindrances: [hinder.rolls("death")] },
  { id: "hand", hindrances: [hinder.skills("slt", "ath")] },
  { id: "eye", hindrances: [hinder.skills("prc", "inv"), hinder.rolls("init")] },
  { id: "skull", hindrances: [hinder.checks("int"), hinder.saves("int"), hinder.rolls("concentration")] },
  { id: "knee", slows: 10, hindrances: [hinder.skills("acr")] },
  { id: "lung", slows: 5, hindrances: [hinder.saves("con")] },
  { id: "fever", status: "poisoned" },
  { id: "ears", status: "deafened" },
  { id: "collarbone", hindrances: [hinder.checks("str"), hinder.saves("str")] },
  { id: "jaw", hindrances: [hinder.skills("per", "dec", "prf")] },
  { id: "ribs", hindrances: [hinder.saves("dex")] },
  { id: "blood", drains: 5 },
  { id: "nerve", hindrances: [hinder.saves("wis")] },
  { id: "head", hindrances: [hinder.rolls("concentration")] },
  { id: "ankle", slows: 5 },
  { id: "dizzy", hindrances: [hinder.rolls("init")] },
  { id: "cough", hindrances: [hinder.skills("ste")] },
  { id: "fingers", hindrances: [hinder.skills("slt")] },
  { id: "nose", hindrances: [hinder.skills("sur")] },
];

export function hindranceOf({ hindrances = [], slows, drains }: Injury, actor: Creature): Hindrance {
  const half = Math.floor(actor.system.attributes.hp.effectiveMax / 2);
  return Object.assign({}, slows && slowBy(slows, actor), drains && lowerMaxHP(Math.min(drains, half)), ...hindrances);
}
