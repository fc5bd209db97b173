// Changing shape. A linked actor gets a second actor, to which its tokens are handed; an unlinked one is rewritten.
import { announce, setting } from "../helpers.mjs";
import { simplifyBonus } from "../utils.mjs";

const { deepClone, mergeObject, setProperty } = foundry.utils;
const { BooleanField, SetField, StringField } = foundry.data.fields;

const MENTAL = ["int", "wis", "cha"];
const KEPT_ITEMS = { class: ["class", "hp"], feat: ["feats"], spell: ["spells"], race: ["type"] };

export class TransformationSetting extends foundry.abstract.DataModel {
  static defineSchema() {
    const choices = (initial) => new SetField(new StringField(), { initial });
    return {
      effects: choices(["origin", "otherOrigin"]),
      keep: choices(["vision"]),
      merge: choices([]),
      tempFormula: new StringField(),
      transformTokens: new BooleanField({ initial: true }),
    };
  }
}

/** What a token takes from its shape, and gets back afterwards. */
const looksOf = ({ name, width, height, texture }) => ({ name, width, height, texture: { ...texture } });

function shapeSystem(actor, beast, { keep, tempFormula }) {
  const own = actor.toObject().system;
  const { system } = beast.toObject();
  delete system.currency;
  delete system.resources;
  system.spells = own.spells;
  system.attributes.exhaustion = own.attributes.exhaustion;
  system.attributes.inspiration = own.attributes.inspiration;
  system.attributes.ac.flat = beast.system.attributes.ac.value;
  for (const id of Object.keys(system.abilities))
    if (keep.has(MENTAL.includes(id) ? "mental" : "physical")) system.abilities[id] = own.abilities[id];
  if (keep.has("hp")) system.attributes.hp = { ...own.attributes.hp, max: actor.system.attributes.hp.max };
  const temp = simplifyBonus(tempFormula, { ...actor.getRollData(), source: beast.getRollData() });
  if (temp) system.attributes.hp.temp = temp;
  return system;
}

function shapeData(actor, beast, settings) {
  const { name, type, ownership, folder, flags, items, effects, prototypeToken } = actor.toObject();
  const source = beast.toObject();
  const keepsItem = (item) => (KEPT_ITEMS[item.type] ?? ["items"]).some((key) => settings.keep.has(key));
  const keepsEffect = ({ origin }) =>
    settings.effects.has("all") || settings.effects.has(!origin || origin === actor.uuid ? "origin" : "otherOrigin");
  flags.dnd5e = {
    ...flags.dnd5e,
    transformOptions: settings.toObject(),
    originalActor: actor.isPolymorphed ? flags.dnd5e.originalActor : actor.id,
    isPolymorphed: true,
    previousActorIds: [...(flags.dnd5e?.previousActorIds ?? []), actor.id],
  };
  return {
    name: `${name} (${source.name})`,
    img: source.img,
    type,
    ownership,
    folder,
    flags,
    system: shapeSystem(actor, beast, settings),
    items: [...source.items, ...items.filter(keepsItem)],
    effects: [...effects, ...source.effects].filter(keepsEffect),
    prototypeToken: { ...prototypeToken, ...looksOf(source.prototypeToken), name: "" },
  };
}

function tokenChanges(token, beast) {
  const changes = { ...looksOf(beast.prototypeToken), name: `${token.name} (${beast.name})`, flags: { dnd5e: {} } };
  if (!token.flags.dnd5e?.previousTokenData) changes.flags.dnd5e.previousTokenData = looksOf(token);
  return changes;
}

async function transformUnlinked(actor, beast, { prototypeToken, ...data }) {
  const { token } = actor;
  const changes = tokenChanges(token, beast);
  if (!token.flags.dnd5e?.previousActorData) changes.flags.dnd5e.previousActorData = token.delta.toObject();
  const updated = await token.update(changes);
  for (const [name, key] of Object.entries({ Item: "items", ActiveEffect: "effects" })) {
    const lost = actor[key].filter(({ id }) => !data[key].some(({ _id }) => _id === id));
    await actor.deleteEmbeddedDocuments(
      name,
      lost.map(({ id }) => id),
    );
  }
  await actor.update(data);
  return updated;
}

/** Only these come back from a shape. */
function carriedBack({ system, flags }) {
  const { keep } = flags.dnd5e.transformOptions;
  const changes = {};
  if (keep.includes("hp")) setProperty(changes, "system.attributes.hp.value", system.attributes.hp.value);
  if (keep.includes("tempHP")) setProperty(changes, "system.attributes.hp.temp", system.attributes.hp.temp);
  for (const [key, { max, value }] of keep.includes("spells") ? Object.entries(system.spells) : [])
    if (max) setProperty(changes, `system.spells.${key}.value`, value);
  return changes;
}

/** The token is replaced by a new one, with another id. */
async function revertUnlinked(actor) {
  const { token } = actor;
  const { previousActorData, previousTokenData, ...flags } = deepClone(token.flags.dnd5e);
  const data = mergeObject(token.toObject(), previousTokenData);
  data.delta = mergeObject(previousActorData, carriedBack(actor));
  data.flags.dnd5e = flags;
  const successor = await TokenDocument.implementation.create(data, { parent: token.parent });
  await token.delete({ replacements: { [token.id]: successor.uuid } });
  return successor;
}

async function revertLinked(actor, original) {
  const changes = carriedBack(actor);
  const prototype = (await original.getTokenDocument()).toObject();
  const updates = actor.getActiveTokens(true, true).map((token) => {
    const { _id, x, y, elevation, hidden, rotation } = token;
    return { ...prototype, ...token.flags.dnd5e?.previousTokenData, _id, x, y, elevation, hidden, rotation };
  });
  await canvas.scene?.updateEmbeddedDocuments("Token", updates, { diff: false, recursive: false });

  const earlier = actor.flags.dnd5e.previousActorIds.filter((id) => id !== original.id && game.actors.has(id));
  const shapes = [...earlier, actor.id];
  // A player may not delete an actor, so the shapes stay in the world, and still name their original.
  const unmarked = { "-=isPolymorphed": null, "-=previousActorIds": null };
  if (game.user.isGM) await Actor.deleteDocuments(shapes);
  else await Actor.updateDocuments(shapes.map((_id) => ({ _id, "flags.dnd5e": unmarked })));
  if (changes.system) await original.update(changes, { dnd5e: { concentrationCheck: false } });
  return original;
}

export const Transformation = (Base) =>
  class extends Base {
    get isPolymorphed() {
      return this.getFlag("dnd5e", "isPolymorphed") ?? false;
    }

    async transformInto(beast, settings = new TransformationSetting(), options = {}) {
      if (!game.user.isGM && !setting("allowPolymorphing")) {
        ui.notifications.warn("Players may not transform.");
        return null;
      }
      const data = shapeData(this, beast, settings);
      await this.sheet.close();
      if (this.isToken) return transformUnlinked(this, beast, data);

      announce("transformActor", this, beast, data, settings, options);
      const shape = await this.constructor.create(data, options);
      if (!settings.transformTokens) return;
      const { originalActor } = data.flags.dnd5e;
      const updates = this.getActiveTokens(true, true).map((token) =>
        mergeObject(tokenChanges(token, beast), {
          _id: token.id,
          actorId: shape.id,
          flags: { dnd5e: { originalActor, isPolymorphed: true } },
        }),
      );
      return canvas.scene?.updateEmbeddedDocuments("Token", updates);
    }

    async revertOriginalForm(options = {}) {
      if (!this.isPolymorphed) return;
      if (!this.isOwner) {
        ui.notifications.warn("Only an owner may end a shape.");
        return null;
      }
      Hooks.callAll("dnd5e.revertOriginalForm", this, options);
      await this.sheet.close();
      if (this.isToken) return revertUnlinked(this);
      const original = game.actors.get(this.getFlag("dnd5e", "originalActor"));
      if (original) return revertLinked(this, original);
      ui.notifications.warn("The original actor is gone.");
    }
  };
