// A step of the rehearsal, and what it is given to play with.
import "../../foundry/window-strings";
import { activitiesOf, itemsOf, type Activity, type Creature } from "../../dnd5e/documents";
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import type { Listener } from "../../foundry/hooks";
import { t, type TextData } from "../../foundry/text";
import { isVisible, reveal } from "../../foundry/visibility";
import type { GameEvent } from "../../core/events";
import type { Configuration } from "../../core/rules/resolve";
import type { Scene } from "../../rules/lore/spells/noticing";

/** The hero and the ally stand on either side of the foe. */
export type Role = "hero" | "ally" | "foe" | "brute";

export interface CastMember {
  actor: Creature;
  token: TokenDocument.Implementation;
}

export interface Window {
  element: HTMLElement;
  render(options: { force: true }): unknown;
  close(): unknown;
}

export interface Stage {
  scene: Scene.Implementation;
  cast: Record<Role, CastMember>;
  /** A fight of all four that has not begun, with initiative in the order of the roles. It moves no clock. */
  fight(): Promise<{ combat: Combat5e; fighters: Record<Role, Combatant5e> }>;
  /** Runs when the step is over, however it ends. */
  afterwards(undo: () => unknown): void;
  /** Listens until the step is over. */
  on<Args extends unknown[]>(gameEvent: GameEvent<Args>, listener: NoInfer<Listener<Args>>): void;
  /** Shows a window until the step is over. */
  open(window: Window): Promise<HTMLElement>;
  /** Waits for `find` to give something. If it does not, the step fails with the string `rehearsal.failures.<key>`. */
  until<Found>(find: () => Found, key: string, data?: () => TextData): Promise<NonNullable<Found>>;
  /** Waits for what may still follow, before the step says that nothing does. */
  quiet(): Promise<void>;
}

export interface StepResult {
  /** What the step found to be different from what the module assumes. */
  differences?: string[];
  /** The data for the step's string `seen`. */
  seen?: TextData;
  /** What the step saw, in place of that string. */
  text?: string;
}

export interface RehearsalStep {
  /** Its strings are under `rehearsal.steps.<id>`. */
  id: string;
  /** The only rules that run on this client meanwhile. */
  rules: Configuration["rules"];
  /** It is skipped even where a rule runs on beside a module that shares its job. */
  needsWholeJob?: boolean;
  /** Throws if the step fails. */
  play(stage: Stage): Promise<StepResult | undefined> | Promise<void>;
}

export function fail(key: string, data?: TextData): never {
  throw new Error(t(`rehearsal.failures.${key}`, data));
}

/** Waits for a control of ours to be drawn and seen. `name` is a string under `rehearsal.controls`. */
export async function see(stage: Stage, window: HTMLElement, selector: string, name: string): Promise<HTMLElement> {
  const data = (): TextData => ({ control: t(`rehearsal.controls.${name}`) });
  const find = (): HTMLElement | null => window.querySelector(selector);
  reveal(await stage.until(find, "notDrawn", data));
  return stage.until(
    () => {
      const control = find();
      return control && isVisible(control) ? control : undefined;
    },
    "notVisible",
    data,
  );
}

/** Returns the function that gives the dialog once it has been drawn. It is closed when the step is over. */
export function watchDialog<App extends object>(
  stage: Stage,
  drawn: GameEvent<[App, HTMLElement]>,
): () => HTMLElement | undefined {
  let dialog: HTMLElement | undefined;
  stage.on(drawn, (_app, element) => void (dialog = element));
  stage.afterwards(() => dialog && foundry.applications.instances.get(dialog.id)?.close());
  return () => dialog;
}

/** What the hero does with the sword or the potion. */
export function heroActivity({ cast }: Stage, type: "attack" | "heal"): Activity {
  const activities = itemsOf(cast.hero.actor).flatMap(activitiesOf);
  return activities.find((activity) => activity.type === type) ?? fail("notMade");
}
