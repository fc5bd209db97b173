// Rolls an item's attack and damage at once, with no dialog and no message, and keeps them in flags of its usage card.
const ID = "rsreforged";
const busy = new WeakSet();

const isVanilla = () => game.settings.get(ID, "enableVanillaQuickRoll");
const quietly = () => [{ configure: false }, { create: false, data: { flags: { [ID]: { quickRoll: true } } } }];
const rollsOf = (card) => (card.flags[ID].rolls ?? []).map((data) => Roll.fromData(data));
const damageOf = (card) => rollsOf(card).filter((roll) => roll instanceof CONFIG.Dice.DamageRoll);

async function rollDamage(card) {
  const { isCritical = false } = card.flags[ID];
  return (await card.getAssociatedActivity().rollDamage({ isCritical }, ...quietly())) ?? [];
}

/** It writes all the flags back, from this client's copy of the card. */
function store(card, rolls) {
  Object.assign(card.flags[ID], { processed: true, rolls: rolls.map((roll) => roll.toJSON()) });
  return card.update({ flags: card.flags });
}

async function rollAll(card) {
  const { renderAttack, renderDamage } = card.flags[ID];
  const edges = { advantage: false, disadvantage: false };
  const attack = (renderAttack && (await card.getAssociatedActivity().rollAttack(edges, ...quietly()))) || [];
  card.flags[ID].isCritical = !!attack[0]?.isCritical;
  await store(card, [...attack, ...(renderDamage ? await rollDamage(card) : [])]);
}

async function rollDamageByHand(card) {
  Object.assign(card.flags[ID], { manualDamage: false, renderDamage: true });
  await store(card, [...rollsOf(card), ...(await rollDamage(card))]);
}

/** The system is not told which card the damage comes from. */
function apply(card) {
  const damages = damageOf(card).map(({ total, options }) => ({
    value: total,
    type: options.type,
    properties: new Set(),
  }));
  for (const { actor } of canvas.tokens.controlled) actor.applyDamage(damages, { multiplier: 1 });
}

function section(kind, rolls, more = "") {
  const formula = rolls.map((roll) => roll.formula).join(" + ");
  const total = rolls.reduce((sum, roll) => sum + roll.total, 0);
  return `<section class="rsr-section-${kind}"><div class="dice-roll"><div class="dice-formula">${formula}</div>
    <h4 class="dice-total">${total}</h4>${more}</div></section>`;
}

/** Each part is added a while after the hook, to whatever the card's body then holds. */
async function draw(card, element) {
  if (card.type !== "usage" || !card.flags[ID]?.processed || !card.isContentVisible) return;
  const body = element.querySelector(".message-content");
  for (const old of body.querySelectorAll('.dice-roll, [data-action="rollAttack"], [data-action="rollDamage"]'))
    old.remove();
  await new Promise((resolve) => setTimeout(resolve));
  const add = (html) => body.insertAdjacentHTML("beforeend", html);
  const attack = rollsOf(card).filter((roll) => roll instanceof CONFIG.Dice.D20Roll);
  const buttons =
    '<div class="rsr-damage-buttons-xl"><button data-action="rsr-apply-damage" data-multiplier="1"></button></div>';
  if (attack.length) add(section("attack", attack));
  if (damageOf(card).length) add(section("damage", damageOf(card), buttons));
  if (card.flags[ID].manualDamage) add('<button type="button" data-action="rsr-damage">Damage</button>');
  for (const [action, run] of Object.entries({ "rsr-apply-damage": apply, "rsr-damage": rollDamageByHand }))
    body.querySelector(`[data-action="${action}"]`)?.addEventListener("click", (event) => {
      event.stopPropagation();
      run(card);
    });
}

/** With "vanilla" rolls the system posts each roll, which is then moved to whatever card it is filed under. */
async function moveToParent(message) {
  const parent = message.getOriginatingMessage();
  const kind = message.flags.dnd5e?.roll?.type ?? message.type;
  if (parent === message || !["attack", "damage"].includes(kind)) return;
  parent.flags[ID] = { ...parent.flags[ID], quickRoll: true };
  store(parent, [...rollsOf(parent), ...message.rolls]);
  await message.delete();
}

function prepare(card) {
  if (card.type !== "usage" || isVanilla()) return;
  const { type } = card.getAssociatedActivity();
  const manualDamage = type === "attack" && game.settings.get(ID, "manualDamageMode") > 0;
  const renderDamage = ["attack", "damage", "heal", "save"].includes(type) && !manualDamage;
  card.updateSource({
    flags: { [ID]: { quickRoll: true, processed: false, renderAttack: type === "attack", renderDamage, manualDamage } },
  });
}

Hooks.once("init", () => {
  game.settings.register(ID, "manualDamageMode", { scope: "client", type: Number, default: 0 });
  game.settings.register(ID, "enableVanillaQuickRoll", { scope: "world", type: Boolean, default: false });
  for (const kind of ["Skill", "Tool", "Activity"])
    game.settings.register(ID, `enable${kind}QuickRoll`, { scope: "world", type: Boolean, default: true });
  Hooks.on("dnd5e.preUseActivity", ({ item }, usage, dialog) => {
    if (isVanilla()) return;
    usage.subsequentActions = false;
    if (item.type !== "spell" || !item.system.level) dialog.configure = false;
  });
  for (const kind of ["AbilityCheck", "SavingThrow"])
    Hooks.on(`dnd5e.preRoll${kind}V2`, ({ event }, dialog) => void (dialog.configure ??= !!event?.shiftKey));
  Hooks.on("preCreateChatMessage", prepare);
  Hooks.on("renderChatMessageHTML", (card) => {
    if (!card.isAuthor || busy.has(card)) return;
    busy.add(card);
    if (isVanilla()) moveToParent(card);
    else if (card.flags[ID]?.processed === false) rollAll(card);
  });
  Hooks.on("dnd5e.renderChatMessage", draw);
});
