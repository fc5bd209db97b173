// When a creature reverts, dnd5e deletes its form's actor, or replaces its unlinked token. A snapshot brings them back.
import { update } from "../foundry/flags";
import { read } from "../foundry/lookup";
import { BY_MODULE, type Changes } from "../foundry/module";
import * as s from "../foundry/schema";
import type { Creature } from "./documents";
import { formsOf } from "./transformation";

export const snapshotSchema = s.object({
  actors: s.list(s.record(s.anything())),
  tokens: s.list(s.object({ scene: s.string(), data: s.record(s.anything()) })),
});

type Snapshot = s.Infer<typeof snapshotSchema>;

type TokenDocument5e = TokenDocument.Implementation;

export function snapshotOf(form: Creature): Snapshot {
  const tokens = form.token ? [form.token] : (canvas.scene?.tokens.filter(({ actorId }) => actorId === form.id) ?? []);
  const actors = formsOf(form).slice(1);
  return {
    actors: actors.map((actor) => ({ ...actor.toObject() })),
    tokens: tokens.map((token) => ({ scene: token.parent?.id ?? "", data: { ...token.toObject() } })),
  };
}

/** A token stays where it is now. */
function inPlaceOf(token: TokenDocument5e, data: Changes): Changes {
  const { x, y, elevation, rotation, hidden } = token._source;
  return { ...foundry.utils.deepClone(data), x, y, elevation, rotation, hidden };
}

/** The restored token will revert to the creature as it is now, so that later changes are kept. */
async function restoreUnlinked(own: TokenDocument5e, { data }: Snapshot["tokens"][number]): Promise<void> {
  const restored = inPlaceOf(own, data);
  foundry.utils.setProperty(restored, "flags.dnd5e.previousActorData", read(own.toObject(), "delta"));
  const options: object = { ...BY_MODULE, keepId: true };
  if (!own.parent?.tokens.has(String(data._id)))
    await own.parent?.createEmbeddedDocuments("Token", [restored], options);
  await own.delete({ replacements: { [own.id ?? ""]: `${own.parent?.uuid}.Token.${data._id}` } } as object);
}

/** `own` is the creature in its own form. This can be called again if it was interrupted. */
export async function restoreForm(own: Creature, { actors, tokens }: Snapshot): Promise<void> {
  if (own.token && tokens[0]) return restoreUnlinked(own.token, tokens[0]);
  const missing = actors.filter(({ _id }) => !game.actors.has(String(_id)));
  await Actor.createDocuments(foundry.utils.deepClone(missing) as never, { ...BY_MODULE, keepId: true });
  for (const { scene, data } of tokens) {
    const token = game.scenes.get(scene)?.tokens.get(String(data._id));
    if (token) await update(token, inPlaceOf(token, data), { diff: false, recursive: false });
  }
}
