// The table that every scenario plays at: one world, and a client for each user who is online.
// `gm` and `ana` are online from the start of each test; `ben`, `cleo`, `dev` and `secondGM` must `join()`.
import { fileURLToPath } from "node:url";
import { settle } from "../stand-in/core/pending.mjs";
import { Packages } from "../stand-in/node/packages.mjs";
import { World } from "../stand-in/server/world.mjs";
import { Seat } from "./seat.js";

const folder = (path) => fileURLToPath(new URL(path, import.meta.url));

export const PAIRING = process.env.PAIRING ?? "13+5.3";
export const FOUNDRY = Number(PAIRING.split("+")[0]);
export const DND5E = Number.parseInt(PAIRING.split("+")[1]);

/** Whether the system is the real dnd5e, not the miniature. */
export const REAL = !!process.env.REAL_DND5E;

/** For rolling without the system's dialog. */
export const NO_DIALOG = Object.freeze({ configure: false });

const USERS = {
  gm: ["Gamemaster", 4],
  secondGM: ["Second GM", 4],
  ana: ["Ana", 1],
  ben: ["Ben", 1],
  cleo: ["Cleo", 1],
  dev: ["Dev", 1],
};
const SCENE = { _id: "field00000000000", name: "Field", active: true, ownership: { default: 2 } };
const GRID = 100;

export class Table {
  packages = new Packages();
  world = new World(undefined, { defer: setImmediate });
  /** The faces of the next dice, whoever rolls them. With `strict`, a die that finds none throws. */
  dice = { queue: [], strict: true };
  /** The language of the clients that start from now on. */
  language = "en";
  carriedErrors = [];
  seats = {};
  #users = [];

  constructor({ module = folder("../.."), enabled = true, generation = FOUNDRY } = {}) {
    this.generation = generation;
    if (REAL) this.packages.setSystem(process.env.DND5E_PATH);
    else this.packages.setSystem(folder("../mini-dnd5e"), DND5E === 6 ? { version: "6.1.1" } : {});
    this.packages.addModule(module, { enabled });
    for (const [key, [name, role]] of Object.entries(USERS)) {
      this.#users.push({ _id: key.padEnd(16, "0"), name, role });
      this.seats[key] = new Seat(this, this.#users.at(-1));
    }
  }

  get online() {
    return Object.values(this.seats).filter((seat) => seat.online && seat.realm);
  }

  environmentFor(userId) {
    const { packages, dice, generation, language } = this;
    const connect = (receive) => this.world.connect(userId, receive);
    return { packages, dice, generation, language, userId, connect };
  }

  /** Waits until nothing is under way on any client or on the wire. */
  settle() {
    const count = () => this.online.reduce((sum, { realm }) => sum + realm.pendingCount(), this.world.inFlight);
    return settle({ count, defer: setImmediate, timeout: 60_000 });
  }

  /** A new world with the users and one empty scene, and every rule off. */
  async reset() {
    const seats = Object.values(this.seats);
    for (const seat of seats) seat.reset();
    const settings = {
      "house-rules-5e.welcomed": "true",
      "dnd5e.systemMigrationVersion": JSON.stringify(this.packages.system.version),
    };
    this.world.data = { documents: structuredClone({ User: this.#users, Scene: [SCENE] }), settings, time: 0 };
    this.world.failWrite = null;
    Object.assign(this.dice, { strict: true }).queue.length = 0;
    await this.seats.gm.join();
    await this.seats.ana.join();
    for (const { realm } of seats) realm?.scope.document.getElementById("notifications").replaceChildren();
    this.world.writes.length = 0;
  }

  /** Takes the errors that any client has reported. A test that expects one takes it; any left over fails the test. */
  takeErrors() {
    return [
      ...this.carriedErrors.splice(0),
      ...Object.values(this.seats).flatMap(({ realm }) => realm?.errors.splice(0) ?? []),
    ];
  }

  /** Forces rules on. Each is an id, or an object of `id: variant`, `id: false` or `id: { variant, options }`. */
  rules(...wanted) {
    const entries = wanted.flatMap((entry) => (typeof entry === "string" ? [[entry, true]] : Object.entries(entry)));
    const override = (value) => ({ on: !!value, ...(typeof value === "string" ? { variant: value } : value) });
    const { gm } = this.seats;
    return gm.do(gm.api.configure({ rules: Object.fromEntries(entries.map(([id, value]) => [id, override(value)])) }));
  }

  /** Creates an actor. `owner` is a seat, and gets it as their character if they have none. Returns the GM's copy. */
  async actor(data, { owner } = {}) {
    const { gm } = this.seats;
    const ownership = { default: 0, ...(owner && { [owner.id]: 3 }) };
    const actor = await gm.scope.Actor.create({ ...data, ownership });
    const user = owner && gm.game.users.get(owner.id);
    if (user && !user.character && actor.type === "character") await user.update({ character: actor.id });
    return gm.do(actor);
  }

  /** Puts an actor, or data for a new one, on the scene. `at` is [column, row]. Returns the GM's copy of the token. */
  async place(actorOrData, { owner, at: [column, row] = [0, 0], ...token } = {}) {
    const { gm } = this.seats;
    const actor = actorOrData.documentName ? gm.own(actorOrData) : await this.actor(actorOrData, { owner });
    const data = await actor.getTokenDocument({ x: column * GRID, y: row * GRID, ...token });
    return (await gm.do(gm.canvas.scene.createEmbeddedDocuments("Token", [data.toObject()])))[0];
  }

  /** Starts a fight from `[token, initiative]` pairs. Returns the GM's copy of the combat. */
  async fight(pairs, { start = true } = {}) {
    const { gm } = this.seats;
    const combat = await gm.scope.Combat.create({ scene: gm.canvas.scene.id, active: true });
    await combat.createEmbeddedDocuments(
      "Combatant",
      pairs.map(([token, initiative]) => combatantData(token, initiative)),
    );
    if (start) await combat.startCombat();
    return gm.do(combat);
  }

  /** The data of an entry in one of the real system's compendiums. */
  async compendium(packId, name) {
    const pack = this.seats.gm.game.packs.get(packId, { strict: true });
    const document = await pack.getDocument(pack.index.getName(name, { strict: true })._id);
    return this.seats.gm.game.collections.get(pack.documentName).fromCompendium(document, { clearFolder: true });
  }
}

export function combatantData(token, initiative) {
  return { tokenId: token.id, sceneId: token.parent.id, actorId: token.actorId, hidden: token.hidden, initiative };
}

// Vitest may evaluate this file again for each test file, while the clients live on.
export const table = (globalThis[Symbol.for(`house-rules-table ${PAIRING}`)] ??= new Table());
export const { gm, secondGM, ana, ben, cleo, dev } = table.seats;

/** Sets the faces of the next dice. */
export const dice = (...faces) => void table.dice.queue.push(...faces);
