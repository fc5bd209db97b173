// What the cast and each topic's props use to put things in the world. It runs on the GM's client.
import { SQUARE, userId } from "./users.mjs";

export const portrait = (name) => `practice/art/${name}.svg`;

export class Stage {
  /** Whether the system is the real dnd5e. */
  real;

  constructor({ real }) {
    this.real = real;
  }

  get scene() {
    return canvas.scene;
  }

  actor(name) {
    return game.actors.getName(name, { strict: true });
  }

  /** `art` names a picture in practice/art. `owner` is a user, such as "ana". */
  async create(data, { art = "stranger", owner } = {}) {
    const img = data.img ?? portrait(art);
    const ownership = { default: 0, ...data.ownership, ...(owner && { [userId(owner)]: 3 }) };
    const prototypeToken = { ...data.prototypeToken, texture: { src: img } };
    return Actor.create({ ...data, img, ownership, prototypeToken });
  }

  /** Places an actor, named or given, or the data of a new one. `at` is [column, row]; the rest is token data. */
  async place(who, { at: [column, row], art, owner, fights = false, ...changes }) {
    if (typeof who === "string") who = this.actor(who);
    const actor = who.documentName ? who : await this.create(who, { art, owner });
    const token = await actor.getTokenDocument({ x: column * SQUARE, y: row * SQUARE, ...changes });
    const data = foundry.utils.mergeObject(token.toObject(), { "flags.world.fights": fights });
    return (await this.scene.createEmbeddedDocuments("Token", [data]))[0];
  }

  give(name, ...items) {
    return this.actor(name).createEmbeddedDocuments("Item", items);
  }

  /** From one corner of the grid to another, each as [column, row]. */
  wall(from, to, data = {}) {
    return this.scene.createEmbeddedDocuments("Wall", [{ c: [...from, ...to].map((n) => n * SQUARE), ...data }]);
  }
}
