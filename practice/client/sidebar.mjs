// What a person expects of the sidebar and the stand-in leaves out: a box to chat in, and rows that lead to tokens.
import { element } from "./dom.mjs";

async function say(text) {
  const speaker = ChatMessage.implementation.getSpeaker();
  const [, formula] = text.match(/^\/r(?:oll)?\s+(.+)/) ?? [];
  if (!formula) return ChatMessage.create({ speaker, content: foundry.utils.escapeHTML(text) });
  if (!Roll.validate(formula)) return ui.notifications.warn("That is not a dice formula.");
  return new Roll(formula, ChatMessage.getSpeakerActor(speaker)?.getRollData()).toMessage({ speaker });
}

function chatBox() {
  const input = element("input", {
    id: "chat-message",
    placeholder: "Say, or /r 1d20",
    ariaLabel: "Chat message",
    autocomplete: "off",
  });
  const modes = Object.entries(CONFIG.Dice.rollModes).map(([mode, { label }]) => new Option(label, mode));
  const onchange = ({ target }) => game.settings.set("core", "rollMode", target.value);
  const onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) say(input.value.trim());
    input.value = "";
  };
  const mode = element("select", { ariaLabel: "Who sees your rolls", onchange }, modes);
  return element("form", { className: "chat-form", onsubmit }, input, mode);
}

/** Pictures and trays make a card taller after it is posted. The log stays at its end unless it was scrolled up. */
function followChat() {
  const scroller = ui.chat.element.querySelector(".chat-scroll");
  let end = 0;
  const sizes = new ResizeObserver(() => {
    if (scroller.scrollTop >= end - 40) scroller.scrollTop = scroller.scrollHeight;
    end = scroller.scrollHeight - scroller.clientHeight;
  });
  for (const box of [scroller, scroller.firstElementChild]) sizes.observe(box);
}

function combatantAt({ target }) {
  if (target.closest("button, input, select")) return undefined;
  return game.combat?.combatants.get(target.closest("[data-combatant-id]")?.dataset.combatantId);
}

export function installSidebar() {
  ui.chat.element.append(chatBox());
  followChat();
  ui.combat.element.addEventListener("click", (event) => combatantAt(event)?.token?.object.control());
  ui.combat.element.addEventListener("dblclick", (event) => {
    const actor = combatantAt(event)?.actor;
    if (actor?.isOwner) actor.sheet.render({ force: true });
  });
}
