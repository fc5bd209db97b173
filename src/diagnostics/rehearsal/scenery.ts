// Creates the rehearsal's scratch scene and creatures, and keeps them apart from the rest of the world.
import { isCreature, type Message5e } from "../../dnd5e/documents";
import { scratchCreature } from "../../dnd5e/scratch-creatures";
import type { Flagged } from "../../foundry/flags";
import { listen } from "../../foundry/hooks";
import { read } from "../../foundry/lookup";
import type { Changes } from "../../foundry/module";
import { t } from "../../foundry/text";
import { scratchFlag } from "./scratch";
import { type CastMember, fail, type Role, type Stage } from "./step";

export type Scenery = Pick<Stage, "scene" | "cast">;

const GRID = 100;
const SQUARES = 10;

const PARTS = {
  hero: { type: "character", column: 3, initiative: 20 },
  ally: { type: "character", column: 5, initiative: 15 },
  foe: { type: "npc", column: 4, initiative: 10 },
  brute: { type: "npc", column: 8, initiative: 5 },
} as const;

const ROLES = Object.keys(PARTS) as Role[];

const marked = (data: object): object => foundry.utils.expandObject({ ...data, [scratchFlag.path]: game.user.id });

const isScratch = (document: Flagged | undefined): boolean => !!scratchFlag.get(document);

async function byRole<Value>(make: (role: Role) => Promise<Value>): Promise<Record<Role, Value>> {
  return { hero: await make("hero"), ally: await make("ally"), foe: await make("foe"), brute: await make("brute") };
}

async function addPlayer(scene: Scene.Implementation, role: Role): Promise<CastMember> {
  const { type, column } = PARTS[role];
  const actor = await Actor.create(marked(scratchCreature(t(`rehearsal.cast.${role}`), type)) as Actor.CreateData);
  if (!isCreature(actor)) fail("notMade");
  const draft = await actor.getTokenDocument({ x: column * GRID, y: (SQUARES / 2) * GRID });
  const [token] = (await scene.createEmbeddedDocuments("Token", [draft.toObject()])) ?? [];
  return { actor, token: token ?? fail("notMade") };
}

export async function buildScenery(): Promise<Scenery> {
  const data = marked({
    name: t("rehearsal.cast.scene"),
    active: false,
    navigation: false,
    tokenVision: false,
    width: SQUARES * GRID,
    height: SQUARES * GRID,
    padding: 0,
    grid: { type: CONST.GRID_TYPES.SQUARE, size: GRID, distance: 5, units: "ft" },
  });
  const scene = (await Scene.create(data as Scene.CreateData)) ?? fail("notMade");
  const cast = await byRole((role) => addPlayer(scene, role));
  await scene.view();
  return { scene, cast };
}

export async function buildCombat({ scene, cast }: Scenery): ReturnType<Stage["createCombat"]> {
  const combat = (await Combat.create(marked({ scene: scene.id }) as Combat.CreateData)) ?? fail("notMade");
  combat.getTimeDelta = () => 0;
  const entries = ROLES.map((role) => {
    const { actor, token } = cast[role];
    return { actorId: actor.id, tokenId: token.id, sceneId: scene.id, initiative: PARTS[role].initiative };
  });
  await combat.createEmbeddedDocuments("Combatant", entries);
  const shown: object = { combat };
  await ui.combat?.render(shown);
  const combatants = await byRole(
    async (role) => combat.combatants.find(({ tokenId }) => tokenId === cast[role].token.id) ?? fail("notMade"),
  );
  return { combat, combatants };
}

/** A message belongs to the rehearsal if it mentions a scratch creature or combat. The GM's other messages are kept. */
function keepToSelf(message: Message5e): void {
  const actors = game.actors.filter(isScratch).flatMap(({ id, name }) => [id, name]);
  const signs = [...actors, ...game.combats.filter(isScratch).map(({ id }) => id)];
  const data = JSON.stringify(message.toObject());
  if (!signs.some((sign) => sign && data.includes(sign))) return;
  const changes: Changes = { [scratchFlag.path]: game.user.id, whisper: [game.user.id], sound: null };
  message.updateSource(changes);
}

/** Flags the rehearsal's messages and whispers them to this user, until the returned function is called. */
export const whisperMessages = (): (() => void) => listen("preCreateChatMessage", keepToSelf);

/** Returns a function that restores this user's scene, selection and targets. */
export function keepView(): () => Promise<void> {
  const { scene } = canvas;
  // Foundry 14 views one level of a scene.
  const options = { level: read(canvas, "level.id") };
  const selected = canvas.tokens?.controlled.map(({ id }) => id) ?? [];
  const targeted = [...game.user.targets].map(({ id }) => id);
  for (const token of [...game.user.targets]) token.setTarget(false, { releaseOthers: false });
  canvas.tokens?.releaseAll();
  return async () => {
    const view: ((options: object) => Promise<unknown>) | undefined = scene?.view.bind(scene);
    if (canvas.scene !== scene) await view?.(options);
    for (const id of selected) canvas.tokens?.get(id)?.control({ releaseOthers: false });
    for (const id of targeted) canvas.tokens?.get(id)?.setTarget(true, { releaseOthers: false });
  };
}
