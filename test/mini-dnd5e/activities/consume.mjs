// What using an activity spends. Each `spend…` adds to the updates, or returns why it cannot.
import { permitted } from "../helpers.mjs";

const { flattenObject, getProperty, isEmpty } = foundry.utils;

function spendUses({ item: own, actor }, { type, target, value }, updates) {
  const item = actor.items.get(target) ?? own;
  const { uses, quantity } = item.system;
  const cost = Number(value) || 1;
  if (type === "material") {
    if (quantity < cost) return `There is not enough ${item.name}.`;
    updates.item.push({ _id: item.id, "system.quantity": quantity - cost });
  }
  if (type !== "itemUses") return;
  const spent = uses.spent + cost;
  if (spent > uses.max || quantity === 0) return `${item.name} has no uses left.`;
  if (!uses.autoDestroy || spent < uses.max) updates.item.push({ _id: item.id, "system.uses.spent": spent });
  else if (quantity > 1) updates.item.push({ _id: item.id, "system.uses.spent": 0, "system.quantity": quantity - 1 });
  else updates.delete.push(item.id);
}

function spendSlot({ actor }, key, updates) {
  const { value, label } = actor.system.spells[key];
  if (!value) return `No ${label} slot is left.`;
  updates.actor[`system.spells.${key}.value`] = value - 1;
}

function spendLegendary({ actor, activation }, updates) {
  const [pool, cost] = [actor.system.resources.legact, activation.value ?? 1];
  if (pool?.value < cost) return "Too few legendary actions are left.";
  if (pool) updates.actor["system.resources.legact.spent"] = pool.spent + cost;
}

export function costsOf({ activation, consumption, item, requiresSpellSlot }) {
  return {
    action: ["legendary", "mythic"].includes(activation.type),
    resources: [...consumption.targets.keys()],
    spellSlot: !item.system.linkedActivity && requiresSpellSlot && consumption.spellSlot,
  };
}

function spendAll(activity, { consume, cause, spell }, updates) {
  const wanted = consume === true ? costsOf(activity) : consume;
  const linked = cause?.resources && activity.item.system.linkedActivity;
  const targetsOf = (source, chosen) =>
    source.consumption.targets
      .filter((target, index) => chosen === true || chosen.includes(index))
      .map((target) => spendUses(source, target, updates));
  const problems = [
    wanted.action && spendLegendary(activity, updates),
    wanted.spellSlot && spendSlot(activity, spell.slot, updates),
    wanted.resources && targetsOf(activity, wanted.resources),
    wanted && linked && targetsOf(linked, true),
  ];
  if (linked && updates.delete.includes(linked.item.id)) updates.delete.push(activity.item.id);
  return problems.flat().filter(Boolean);
}

/** What the updates will change, for the card to keep. */
export function deltasOf(actor, updates) {
  const differences = (document, changes) =>
    Object.entries(flattenObject(changes))
      .map(([keyPath, value]) => ({ keyPath, delta: value - getProperty(document, keyPath) }))
      .filter(({ delta }) => delta);
  return {
    actor: differences(actor, updates.actor),
    deleted: updates.delete.map((id) => actor.items.get(id).toObject()),
    item: Object.fromEntries(
      updates.item.map(({ _id, ...changes }) => [_id, differences(actor.items.get(_id), changes)]),
    ),
  };
}

async function store(actor, updates) {
  if (!isEmpty(updates.actor)) await actor.update(updates.actor);
  await actor.createEmbeddedDocuments("Item", updates.create, { keepId: true });
  await actor.deleteEmbeddedDocuments("Item", updates.delete);
  await actor.updateEmbeddedDocuments("Item", updates.item);
}

export function refund(actor, deltas) {
  const undo = (document, changes) =>
    Object.fromEntries(changes.map(({ keyPath, delta }) => [keyPath, getProperty(document, keyPath) - delta]));
  const kept = Object.entries(deltas.item).filter(([id]) => actor.items.has(id));
  const item = kept.map(([_id, changes]) => ({ _id, ...undo(actor.items.get(_id), changes) }));
  return store(actor, { actor: undo(actor, deltas.actor), create: deltas.deleted, delete: [], item });
}

export async function consume(activity, config, message) {
  const { actor } = activity;
  if (!permitted("preActivityConsumption", activity, config, message)) return false;
  const updates = { activity: {}, actor: {}, create: [], delete: [], item: [], rolls: [] };
  const problems = spendAll(activity, config, updates);
  for (const problem of problems) ui.notifications.error(problem);
  if (problems.length || !permitted("activityConsumption", activity, config, message, updates)) return false;

  const deltas = deltasOf(actor, updates);
  await store(actor, updates);
  if (!Object.values(deltas).every(isEmpty)) message.data.system.deltas = deltas;
  if (config.cause) message.data.system.cause = config.cause.activity;
  return permitted("postActivityConsumption", activity, config, message, updates) && updates;
}
