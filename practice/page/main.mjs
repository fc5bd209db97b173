// The bar above the table. The table itself is `window.practiceTable`, for the frames and for scripts.
import { USERS } from "../world/users.mjs";
import { PracticeTable } from "./table.mjs";

const byId = (id) => document.getElementById(id);
const [faces, status] = [byId("faces"), byId("status")];

const setup = await (await fetch("/setup.json")).json();
const table = (window.practiceTable = new PracticeTable(setup, byId("frames")));

/** Covers the table with a message until the work is done, and says so if it fails. */
async function showProgress(message, work) {
  Object.assign(status, { textContent: message, hidden: false });
  try {
    await work;
    status.hidden = true;
  } catch (error) {
    status.textContent = `The table could not start: ${error.message}`;
    throw error;
  }
}

function seatButton([user, { name, plays, color }]) {
  const button = Object.assign(document.createElement("button"), {
    value: user,
    title: plays ? `Play as ${name}, who has ${plays}` : "Play as the Gamemaster",
    onclick: () => showProgress(`${name} is joining…`, table.show(user)),
  });
  button.style.setProperty("--user-color", color);
  const portrait = Object.assign(new Image(), { src: `/practice/art/${plays?.toLowerCase() ?? "d20"}.svg`, alt: "" });
  button.append(portrait, plays ? name : "GM");
  return button;
}

function clockText(seconds) {
  const date = new Date(seconds * 1000);
  return `Day ${Math.floor(seconds / 86400) + 1}, ${date.toISOString().slice(11, 16)}`;
}

const typedFaces = () => (faces.value.match(/\d+/g) ?? []).map(Number).filter(Boolean);

function draw() {
  document.body.className = `theme-${table.theme}`;
  for (const button of byId("seats").children) button.ariaPressed = button.value === table.current;
  if (String(typedFaces()) !== String(table.dice.queue)) faces.value = table.dice.queue.join(" ");
  byId("time").textContent = clockText(table.world.data.time);
}

byId("about").textContent =
  `A stand-in, with ${setup.about.real ? `dnd5e ${setup.about.version}` : "a miniature dnd5e"}.`;
byId("seats").append(...Object.entries(USERS).map(seatButton));
byId("dice").onsubmit = (event) => event.preventDefault();
faces.oninput = () => table.setDice(typedFaces());
byId("advance").onchange = ({ target }) => {
  table.advance(Number(target.value));
  target.value = "";
};
byId("new-fight").onclick = () => table.newFight();
byId("theme").onclick = () => table.setTheme(table.theme === "dark" ? "light" : "dark");
byId("afresh").onclick = () => confirm("Throw this game away and start afresh?") && table.startAfresh();
table.addEventListener("change", draw);

table.ready = showProgress("Laying the table…", table.start());
