// Using an activity: the dialog, what it costs, concentration and the card.
import { ActivityUsageDialog } from "../apps/usage-dialog.mjs";
import { activityData } from "../chat/roll-data.mjs";
import { merge, permitted, render, setting } from "../helpers.mjs";
import { currentTargets } from "../utils.mjs";
import { SIX } from "../version.mjs";
import { consume, costsOf } from "./consume.mjs";

const LEVEL = SIX ? "level" : "spellLevel";

function usageConfig(activity, given) {
  const { item, actor } = activity;
  const linked = item.system.linkedActivity;
  const costs = costsOf(activity);
  const config = { scaling: activity.requiresSpellSlot && !linked ? 0 : false, consume: costs };
  config.hasConsumption = costs.action || costs.spellSlot || costs.resources.length > 0;
  if (activity.requiresSpellSlot) {
    config.spell = {
      slot: item.system.method === "pact" ? "pact" : `spell${linked?.spell.level ?? item.system.level}`,
    };
  }
  if (activity.requiresConcentration && !setting("disableConcentration")) {
    config.concentration = { begin: true, end: actor.concentration.effects.first()?.id };
  }
  if (linked) config.cause = { activity: linked.relativeUUID, resources: linked.consumption.targets.length > 0 };
  return merge(config, given);
}

function applyScaling({ item, actor, isSpell }, config, { data }) {
  const scroll = item.getFlag("dnd5e", "spellLevel");
  const level = isSpell && actor.system.spells[config.spell?.slot]?.level;
  if (scroll) config.scaling = scroll.value - scroll.base;
  else if (level) [config.scaling, data.system[LEVEL]] = [level - item.system.level, level];
  if (!config.scaling) return;
  data.system.scaling = config.scaling;
  item.updateSource({ "flags.dnd5e.scaling": config.scaling });
}

/** 5.3 stores the finished card; 6 stores what each client needs to draw it. */
async function postCard(activity, message) {
  const { item, activation } = activity;
  const card = {
    description: item.cardDescription,
    activation: { type: activation.type },
    materials: item.system.materials?.value,
    buttons: activity._usageChatButtons(),
  };
  const data = {
    type: "usage",
    title: `${item.name} - ${activity.name}`,
    speaker: ChatMessage.getSpeaker({ actor: activity.actor }),
  };
  if (SIX) data.system = { level: item.system.level, ...activityData(activity).system, ...card };
  else
    data.content = await renderCard({
      ...card,
      name: item.name,
      level: message.data.system[LEVEL] ?? item.system.level,
    });

  const config = merge({ data, rollMode: CONFIG.Dice.BasicRoll.getMessageMode() }, message);
  Hooks.callAll("dnd5e.preCreateUsageMessage", activity, config);
  CONFIG.Dice.BasicRoll.withMode(config.data, config.rollMode);
  const posted = config.create === false ? config.data : await ChatMessage.implementation.create(config.data);
  Hooks.callAll("dnd5e.postCreateUsageMessage", activity, posted);
  return posted;
}

export function renderCard({ level, activation, ...card }) {
  const { spellLevels, activityActivationTypes } = CONFIG.DND5E;
  return render("usage-card", {
    ...card,
    six: SIX,
    subtitle: spellLevels[level],
    cost: activityActivationTypes[activation.type]?.label,
  });
}

export async function use(original, usage, dialog, message) {
  if (!original.actor) return;
  if (!original.item.isOwner) return void ui.notifications.error("Only an owner can use this.");
  if (!original.canUse) return void ui.notifications.error("This cannot be used now.");
  // Hooks get the activity of a copy, which they may change for this one use.
  const item = original.item.clone({}, { keepId: true });
  let activity = item.system.activities.get(original.id);
  const config = usageConfig(activity, usage);
  const asking = { configure: true, ...dialog };
  // 6 names the item and the activity only when it makes the card.
  const data = SIX ? { system: { targets: currentTargets() } } : { system: {}, ...activityData(activity) };
  const posting = merge({ create: true, data, hasConsumption: config.hasConsumption }, message);
  if (!permitted("preUseActivity", activity, config, asking, posting)) return;

  const hasQuestions =
    config.concentration?.begin ||
    config.scaling !== false ||
    (config.consume && config.hasConsumption) ||
    config.cause?.resources;
  if (asking.configure && hasQuestions && !(await new ActivityUsageDialog(activity, config).ask())) return;
  applyScaling(activity, config, posting);
  activity = item.system.activities.get(original.id);
  const updates = await consume(activity, config, posting);
  if (!updates) return;

  const results = { effects: [], templates: [], updates };
  if (config.concentration?.begin) {
    const effect = await item.actor.beginConcentrating(activity);
    if (effect) [results.effects, posting.data.system.concentration] = [[effect], effect.id];
    if (config.concentration.end)
      results.effects.push(...(await item.actor.endConcentration(config.concentration.end)));
  }
  results.message = await postCard(activity, posting);
  if (permitted("postUseActivity", activity, config, results) && config.subsequentActions !== false) {
    activity._triggerSubsequentActions(config, results);
  }
  return results;
}
