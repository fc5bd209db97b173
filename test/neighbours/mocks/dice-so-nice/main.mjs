// Throws each message's dice on each client. They stay in the air until a test calls `game.dice3d.land()`.
const flying = new Set();

function reveal(message) {
  flying.delete(message);
  delete message._dice3danimating;
  Hooks.callAll("diceSoNiceRollComplete", message.id);
}

const dice3d = {
  /** The faces that this user has been shown. */
  seen: [],
  land: () => [...flying].forEach(reveal),
  /** As in version 5, it never resolves for a message whose dice are not in the air. */
  waitFor3DAnimationByMessageID: (id) =>
    new Promise((resolve) => Hooks.on("diceSoNiceRollComplete", (landed) => void (landed === id && resolve(true)))),
};

function throwDice(message) {
  const hidden = !message.isContentVisible && game.settings.get("dice-so-nice", "hide3dDiceOnSecretRolls");
  if (hidden || !message.rolls.some(({ dice }) => dice.length)) return;
  message._dice3danimating = true;
  const contexts = message.rolls.map((roll) => ({ roll, user: message.author, users: null, blind: false }));
  for (const context of contexts) Hooks.callAll("diceSoNiceRollStart", message.id, context);
  const shown = contexts.filter(({ blind }) => !blind).flatMap(({ roll }) => roll.dice);
  dice3d.seen.push(...shown.flatMap(({ results }) => results.map(({ result }) => result)));
  if (shown.length) flying.add(message);
  else reveal(message);
}

Hooks.once("init", () =>
  game.settings.register("dice-so-nice", "hide3dDiceOnSecretRolls", { scope: "world", type: Boolean, default: true }),
);
Hooks.once("ready", () => (game.dice3d = dice3d));
Hooks.on("createChatMessage", throwDice);
