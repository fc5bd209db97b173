import { dice, gm, NO_DIALOG, table } from "../support/table.js";

export const FORM = "#house-rules-form";
export const APPLIED = '.chat-log [data-card="applied"]';

export const HIGH_GROUND = {
  id: "world.high-ground",
  name: "High ground",
  text: "Shots from 10 feet above have +2.",
  for: "everyone",
  when: "before-attack",
  if: [
    { k: "attack.ranged", v: true },
    { k: "target.feetBelow", o: "gte", v: 10 },
  ],
  then: [{ do: "bonus", formula: "2" }],
};

export const save = (rule) => gm.do(gm.api.saveRule(rule));
export const stateOf = (id, seat = gm) => seat.api.rules().find((rule) => rule.id === id);
export const attributes = (who) => gm.actor(who).system.attributes;
export const appliedCard = () => gm.game.messages.get(gm.get(APPLIED).closest("[data-message-id]").dataset.messageId);

export async function openForm() {
  await gm.do(gm.api.openPicker());
  await gm.click('[data-button="write"]');
}

/** As a GM does: from the gallery, with some fields changed. */
export async function saveRecipe(id, fields = {}) {
  await openForm();
  await gm.click(`${FORM} [data-recipe="${id}"]`);
  for (const [path, value] of Object.entries(fields)) await gm.fill(`${FORM} [data-path="${path}"]`, value);
  await gm.click(`${FORM} [data-hr-action="save"]`);
  await gm.click('#house-rules-picker [data-action="close"]');
}

export async function attack(seat, who, item, ...faces) {
  dice(...faces);
  const rolls = await seat.do(seat.activity(who, item, "attack").rollAttack({}, { ...NO_DIALOG }));
  return rolls?.[0];
}

export async function check(seat, who, config, ...faces) {
  dice(...faces);
  return (await seat.do(seat.actor(who).rollSkill(config, { ...NO_DIALOG })))?.[0];
}

export const use = (seat, who, item) =>
  seat.do(seat.activity(who, item).use({ subsequentActions: false }, { ...NO_DIALOG }));

export const hurt = (who, amount) => gm.do(gm.actor(who).applyDamage(amount));

/** Rolls for the newest question, through the system's dialog if it has one. */
export const answer = (seat, ...faces) => answerWith(seat, '[data-action="normal"]', faces);

/** Works like `answer`, but takes the dialog's default button, which may be Advantage. */
export const answerAsSuggested = (seat, ...faces) => answerWith(seat, "button[autofocus]", faces);

async function answerWith(seat, button, faces) {
  dice(...faces);
  await seat.click('.chat-log [data-card="question"] [data-hr-action="roll"]');
  if (seat.find(".roll-configuration")) await seat.click(`.roll-configuration ${button}`);
}

export async function press(seat, who, rule) {
  await seat.click(
    `[data-entry="${rule}"][data-hr-action], [data-entry="${rule}"] [data-hr-action="run"]`,
    await seat.openSheet(who),
  );
}

export async function rollTable(name, ...results) {
  const rows = results.map((text, index) => ({ name: text, range: [index + 1, index + 1] }));
  const made = await gm.scope.RollTable.create({ name, formula: `1d${rows.length}`, results: rows });
  await table.settle();
  return made;
}

/** Saves a rule whose name is its id. */
export const rule = (id, more) => save({ id: `world.${id}`, name: id, ...more });

export const statuses = (who) => [...gm.actor(who).statuses].sort();
export const appliedTexts = (seat = gm) => seat.all(APPLIED).map((card) => seat.text(card));
export const undoApplied = () => gm.do(gm.api.undo(appliedCard()));
export const edit = (who, changes) => gm.do(gm.actor(who).update(changes));
export const toggle = (who, status, active = true) => gm.do(gm.actor(who).toggleStatusEffect(status, { active }));
export const give = (who, ...items) => gm.do(gm.actor(who).createEmbeddedDocuments("Item", items));

/** dnd5e 6 keeps its speeds one level down. */
export const speedOf = (who) => (attributes(who).movement.speeds ?? attributes(who).movement).walk;

/** Saves a rule with these effects, and sets it off by a check that the GM rolls for `who`. */
export async function perform(who, then, ...targets) {
  await rule("act", { when: "after-check", if: [{ k: "roll.skill", v: "his" }], then });
  await gm.target(...targets);
  await check(gm, who, { skill: "his" }, 10, ...(gm.actor(who).statuses.has("poisoned") ? [10] : []));
}
