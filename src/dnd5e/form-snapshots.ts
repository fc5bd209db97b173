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
  // The first form is the original actor, which dnd5e keeps.
  const actors = formsOf(form).slice(1);
  return {
    actors: actors.map((actor) => ({ ...actor.toObject() })),
    tokens: tokens.map((token) => ({ scene: token.parent?.id ?? "", data: { ...token.toObject() } })),
  };
}

/** A token stays where it is now. */
function withCurrentPosition(token: TokenDocument5e, data: Changes): Changes {
  const { x, y, elevation, rotation, hidden } = token._source;
  return { ...foundry.utils.deepClone(data), x, y, elevation, rotation, hidden };
}

/** The restored token will revert to the creature as it is now, so that later changes are kept. */
async function restoreUnlinked(originalToken: TokenDocument5e, { data }: Snapshot["tokens"][number]): Promise<void> {
  const restored = withCurrentPosition(originalToken, data);
  foundry.utils.setProperty(restored, "flags.dnd5e.previousActorData", read(originalToken.toObject(), "delta"));
  const options: object = { ...BY_MODULE, keepId: true };
  if (!originalToken.parent?.tokens.has(String(data._id)))
    await originalToken.parent?.createEmbeddedDocuments("Token", [restored], options);
  await originalToken.delete({
    replacements: { [originalToken.id ?? ""]: `${originalToken.parent?.uuid}.Token.${data._id}` },
  } as object);
}

/** This can be called again if it was interrupted. */
export async function restoreForm(original: Creature, { actors, tokens }: Snapshot): Promise<void> {
  if (original.token && tokens[0]) return restoreUnlinked(original.token, tokens[0]);
  const missing = actors.filter(({ _id }) => !game.actors.has(String(_id)));
  await Actor.createDocuments(foundry.utils.deepClone(missing) as never, { ...BY_MODULE, keepId: true });
  for (const { scene, data } of tokens) {
    const token = game.scenes.get(scene)?.tokens.get(String(data._id));
    if (token) await update(token, withCurrentPosition(token, data), { diff: false, recursive: false });
  }
}
