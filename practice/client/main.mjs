// One user's client, in a frame named after them: the stand-in, and the screen that it lacks.
import { pendingCount, startClient } from "../../test/stand-in/core/client.mjs";
import { Hooks } from "../../test/stand-in/core/hooks.mjs";
import { layTable, newFight } from "../world/cast.mjs";
import { userId } from "../world/users.mjs";
import { Board } from "./board.mjs";
import { installKeyboard } from "./keyboard.mjs";
import { installShelf } from "./shelf.mjs";
import { installSidebar } from "./sidebar.mjs";
import { installTokenTools } from "./token-tools.mjs";
import { Tooltips } from "./tooltips.mjs";
import { installWindows } from "./windows.mjs";

const NOTIFICATION_LIFE = 8000;

const table = parent.practiceTable;
// A copy, because the stand-in tells plain objects by this frame's own prototypes.
const setup = structuredClone(table.setup);

async function readFile(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be read`);
  return response.text();
}

/** The stand-in reads compendiums without waiting. */
function packStore(pkg, pack) {
  const read = (id) => {
    const request = new XMLHttpRequest();
    request.open("GET", `/packs/${pack.name}/${id}.json`, false);
    request.send();
    return request.responseText;
  };
  return { list: () => read("index"), read };
}

function applyTheme() {
  for (const theme of ["light", "dark"]) document.body.classList.toggle(`theme-${theme}`, theme === table.theme);
}

/** A chosen face that is too high for the die it meets counts as that die's highest. */
function fitChosenDice() {
  const { prototype } = foundry.dice.terms.DiceTerm;
  const { randomFace } = prototype;
  prototype.randomFace = function () {
    const { queue } = table.dice;
    if (queue[0] > this.faces) queue[0] = this.faces;
    const face = randomFace.call(this);
    table.changed();
    return face;
  };
}

function loadFonts() {
  for (const [family, { fonts }] of Object.entries(CONFIG.fontDefinitions))
    for (const { urls, ...style } of fonts) document.fonts.add(new FontFace(family, `url("${urls[0]}")`, style));
}

function expireNotifications() {
  new MutationObserver((records) => {
    for (const notice of records.flatMap((record) => [...record.addedNodes]))
      setTimeout(() => notice.remove(), NOTIFICATION_LIFE);
  }).observe(document.getElementById("notifications"), { childList: true });
}

async function start() {
  applyTheme();
  table.addEventListener("change", applyTheme);
  expireNotifications();
  Hooks.once("init", () => {
    game.tooltip = new Tooltips();
    fitChosenDice();
    installKeyboard();
    installTokenTools();
    installWindows();
  });
  Hooks.on("updateWorldTime", () => table.changed());
  Hooks.on("error", (location, error) => ui.notifications.error(foundry.utils.escapeHTML(`${location}: ${error}`)));

  const id = userId(window.name);
  await startClient({
    system: setup.system,
    modules: setup.modules,
    readFile,
    packStore,
    dice: table.dice,
    userId: id,
    connect: (receive) => table.world.connect(id, receive),
    importScript: (path) => import(`/${path}`),
  });
  loadFonts();
  installShelf();
  installSidebar();
  new Board(document.getElementById("board"));
  window.practice = { pendingCount, newFight, layTable: () => layTable(setup) };
}

table.joined(window.name, start());
