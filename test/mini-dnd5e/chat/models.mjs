// The types of chat message.
import { count, fields, flag, list, number, object, text } from "../data/fields.mjs";
import { RETIRED, SIX } from "../version.mjs";

const model = (schema) =>
  class extends foundry.abstract.TypeDataModel {
    static defineSchema = schema;
  };

const link = () => new fields.ForeignDocumentField(ChatMessage);
const optional = () => new fields.StringField({ nullable: true, initial: null });
const deltas = () => new fields.ObjectField({ nullable: true, initial: null });
const reference = (uuid, options) => object({ id: text(), uuid, type: text(), name: text(), img: text() }, options);
const fromItem = (options) => ({
  activity: reference(text(), options),
  item: reference(new fields.DocumentUUIDField(), options),
  targets: list({ actor: text(), token: text(), name: text(), img: text(), ac: number(null) }),
});

/** In 6 any roll may come from an item, and has null for the item and the activity if it does not. */
const roll = () => ({ origin: link(), ...fromItem({ nullable: true, initial: null }) });

const usage = () => ({
  cause: text(),
  concentration: optional(),
  deltas: deltas(),
  scaling: count(),
});

class UsageOfSix extends model(() => ({
  ...usage(),
  ...fromItem(),
  activation: object({ type: text() }),
  buttons: new fields.ArrayField(new fields.ObjectField()),
  description: text(),
  level: number(null),
  materials: text(),
})) {
  /** Whether each token's latest save from this card passed, by the token's UUID. */
  get outcomes() {
    const saves = this.parent.getAssociatedRolls("save").filter((save) => save.getAssociatedToken());
    const outcomeOf = ({ rolls, system }) => (rolls[0].isSuccess || system.resisted ? "success" : "failure");
    return new Map(saves.map((save) => [save.getAssociatedToken().uuid, outcomeOf(save)]));
  }

  get spellLevel() {
    foundry.utils.logCompatibilityWarning("spellLevel is deprecated: use level.", RETIRED);
    return this.level;
  }
}

class SaveOfSix extends model(() => ({
  ...roll(),
  ability: text(),
  deltas: deltas(),
  outcome: optional(),
  resisted: flag(),
  type: text("ability"),
})) {
  static validateJoint({ ability, type }) {
    if (!ability && type !== "death") throw new Error("Only a death save has no ability.");
  }
}

const damageModel = () => model(() => ({ ...roll(), onSave: optional() }));

export const MESSAGE_MODELS = {
  request: model(() => ({
    button: object({ icon: text(), label: text() }),
    data: new fields.ObjectField(),
    handler: text(),
    targets: list({ actor: text(), result: link(), user: new fields.ForeignDocumentField(User) }),
  })),
  rest: model(() => ({ type: text() })),
  turn: model(() => ({ origin: object({ combat: text(), combatant: text() }), trigger: new fields.SetField(text()) })),
  usage: SIX ? UsageOfSix : model(() => ({ ...usage(), spellLevel: number(null) })),
  ...(SIX && {
    attack: model(() => ({ ...roll(), ability: text(), ammunition: text(), mode: text() })),
    check: model(() => ({ ...roll(), ability: text(), skill: text(), tool: text(), type: text("ability") })),
    damage: damageModel(),
    healing: damageModel(),
    item: model(() => ({ item: fromItem().item, description: text() })),
    hitDie: model(roll),
    hitPoints: model(roll),
    prompt: model(() => ({ broadcast: flag(true), buttons: list({ type: text(), dc: number(null) }) })),
    save: SaveOfSix,
  }),
};

/** The active GM ticks off whoever has answered a request. */
export function recordRequestResult(message) {
  const { actorUuid, requestId } = message.getFlag("dnd5e", "requestResult") ?? {};
  const request = game.user.isActiveGM && game.messages.get(requestId);
  if (!request) return;
  const targets = request._source.system.targets.map((target) =>
    target.actor === actorUuid ? { ...target, result: message.id } : target,
  );
  request.update({ "system.targets": targets });
}
