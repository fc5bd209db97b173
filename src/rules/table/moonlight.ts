import { linkRuleNames } from "../../core/cards/notes";
import { defineRequest, enqueue, requireGM } from "../../core/requests";
import { defineRule } from "../../core/rules/rule";
import { timeOfDay } from "../../dnd5e/daylight";
import { bindActions, isChecked, valueOf } from "../../foundry/actions";
import { Flag, update } from "../../foundry/flags";
import { logError, refuse } from "../../foundry/notify";
import { playersPanel, rerenderPlayers } from "../../foundry/players";
import { markAsAdded } from "../../foundry/rerender";
import * as s from "../../foundry/schema";
import { WorldSetting } from "../../foundry/settings";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { created, updated } from "../../game/events/documents";
import { playersRendered } from "../../game/events/renders";
import { timePassed, userConnected, worldReady } from "../../game/events/world";
import { deskSections } from "../../game/ui/desk";
import { sceneSwitches } from "../../game/ui/scene-config";
import { dayOfCycle, givesLight, litPath, phaseOf } from "./moon";

type Night = "dim" | "dark";

/** The parts of a scene's environment that change at night. */
const lightingSchema = s.object({
  darknessLevel: s.number(),
  globalLight: s.object({
    enabled: s.boolean(),
    bright: s.boolean(),
    darkness: s.object({ min: s.number(), max: s.number() }),
  }),
});

type Lighting = s.Infer<typeof lightingSchema>;

const DIM: Lighting = {
  darknessLevel: 0.75,
  globalLight: { enabled: true, bright: false, darkness: { min: 0, max: 1 } },
};
const LIGHTING: Record<Night, Lighting> = {
  dim: DIM,
  dark: { darknessLevel: 1, globalLight: { ...DIM.globalLight, enabled: false } },
};

const openSkyFlag = new Flag("openSky", s.boolean());
/** The night lighting that a scene shows, and the scene's own lighting to restore at daybreak. */
const heldFlag = new Flag("night", s.object({ shows: s.oneOf("dim", "dark"), own: lightingSchema }));

const sky = new WorldSetting(
  "sky",
  s.object({ offset: s.integer(), overcast: s.boolean() }),
  { offset: 0, overcast: false },
  { onChange: onSkyChanged },
);

const moonTemplate = template("table/moon");
const deskTemplate = template("parts/moon-desk");

export function moonTonight(): { day: number; phase: string; light: Night; overcast: boolean; night: boolean } {
  const { cycle } = moonlight.options;
  const { offset, overcast } = sky.value;
  const now = timeOfDay();
  const day = dayOfCycle(now.day + offset, cycle);
  const light = givesLight(day, cycle) && !overcast ? "dim" : "dark";
  return { day, phase: phaseOf(day, cycle), light, overcast, night: now.night };
}

function lightingOf(scene: Scene.Implementation): Lighting {
  const { darknessLevel, globalLight } = scene.toObject().environment as Lighting;
  const { enabled, bright, darkness } = globalLight;
  return { darknessLevel, globalLight: { enabled, bright, darkness } };
}

/** This writes only when the sky changes, so a GM's own changes to the lighting last until then. */
async function light(scene: Scene.Implementation, night: Night | undefined): Promise<void> {
  const stored = heldFlag.get(scene);
  const shows = openSkyFlag.get(scene) ? night : undefined;
  if (shows === stored?.shows || (scene.environment.darknessLock && moonlight.on)) return;
  const own = stored?.own ?? lightingOf(scene);
  await update(scene, {
    environment: shows ? LIGHTING[shows] : own,
    ...heldFlag.change(scene, shows && { shows, own }),
  });
}

const lightScenes = (): Promise<void> =>
  enqueue(async () => {
    const tonight = moonlight.on ? moonTonight() : undefined;
    for (const scene of game.scenes) await light(scene, tonight?.night ? tonight.light : undefined);
  });

/** The sky that this client last rendered. The world time changes every round, but the sky seldom does. */
let shown = "";

function onSkyChanged(): void {
  if (!game.ready || !moonlight.on) return;
  if (game.user.isActiveGM) lightScenes().catch(logError);
  const tonight = JSON.stringify(moonTonight());
  if (tonight !== shown) rerenderPlayers();
  shown = tonight;
}

const requestSky = defineRequest({
  name: "setSky",
  rule: "moonlight",
  schema: s.object({ day: s.optional(s.number()), overcast: s.optional(s.boolean()) }),
  async run({ day = moonTonight().day, overcast = sky.value.overcast }, sender) {
    requireGM(sender);
    const { cycle } = moonlight.options;
    if (!Number.isInteger(day) || day < 0 || day >= cycle) refuse("moonlight.notADay", { last: cycle - 1 });
    await sky.set({ offset: dayOfCycle(day - timeOfDay().day, cycle), overcast });
  },
});

export async function setSky(changes: { day?: number; overcast?: boolean }): Promise<void> {
  const { day, overcast } = changes ?? {};
  if (day === undefined && overcast === undefined) refuse("moonlight.noSky");
  if (day !== undefined && !Number.isInteger(day)) refuse("moonlight.notADay", { last: moonlight.options.cycle - 1 });
  await requestSky({ day, overcast: overcast === undefined ? undefined : !!overcast });
}

const phaseName = (day: number): string => t(`moonlight.phases.${phaseOf(day, moonlight.options.cycle)}`);

function renderMoon(): HTMLElement {
  const { day, light, overcast } = moonTonight();
  const meaning = t(
    overcast ? "moonlight.overcastTonight" : light === "dim" ? "moonlight.dimTonight" : "moonlight.darkTonight",
  );
  const path = litPath(day, moonlight.options.cycle);
  return linkRuleNames(moonTemplate({ path, overcast, meaning, phase: phaseName(day) }));
}

function renderDeskSection(): HTMLElement {
  const tonight = moonTonight();
  const days = Array.from({ length: moonlight.options.cycle }, (_entry, day) => ({
    day,
    label: t("moonlight.day", { day, phase: phaseName(day) }),
    selected: day === tonight.day,
  }));
  const scenes = game.scenes.filter((scene) => !!openSkyFlag.get(scene));
  const names = scenes.map(({ name, environment }) =>
    environment.darknessLock ? t("moonlight.locked", { name }) : name,
  );
  const section = bindActions(deskTemplate({ ...tonight, days, scenes: names.join(", ") }), {
    moonDay: (select) => setSky({ day: Number(valueOf(select)) }),
    overcast: (box) => setSky({ overcast: isChecked(box) }),
    passTime: () => game.time.advance(timeOfDay().untilChange),
  });
  section.prepend(renderMoon());
  return section;
}

export const moonlight = defineRule({
  id: "moonlight",
  order: 410,
  sets: { sylvania: true },
  options: { cycle: { type: "number", initial: 28, min: 4, max: 400 } },
  start(on) {
    on.any([worldReady, timePassed, userConnected, created("Scene"), updated("Scene")], onSkyChanged);
    on(sceneSwitches, (add) =>
      add({ flag: openSkyFlag, label: t("moonlight.openSky"), hint: t("moonlight.openSkyHint") }),
    );
    on(playersRendered, (_app, list) => playersPanel(list).append(markAsAdded(renderMoon())));
    on(deskSections, (add) => add(renderDeskSection()));
    onSkyChanged();
  },
  onDisable: lightScenes,
});
