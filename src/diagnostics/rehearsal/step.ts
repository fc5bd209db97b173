import type { GameEvent } from "../../core/events";
import type { Configuration } from "../../core/rules/resolve";
import { activitiesOf, itemsOf, type Activity, type Creature } from "../../dnd5e/documents";
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import type { Listener } from "../../foundry/hooks";
import { t, type TextData } from "../../foundry/text";
import { isVisible, reveal } from "../../foundry/visibility";
import "../../foundry/window-resources";
import type { RuleData } from "../../own-rules/format";

/** The hero and the ally stand on opposite sides of the foe. */
export type Role = "hero" | "ally" | "foe" | "brute";

export interface CastMember {
  actor: Creature;
  token: TokenDocument.Implementation;
}

export interface StageWindow {
  element: HTMLElement;
  render(options: { force: true }): unknown;
  close(): unknown;
}

export interface Stage {
  scene: Scene.Implementation;
  cast: Record<Role, CastMember>;
  /** Creates a combat of all four that has not started, with initiative in the order of the roles. */
  createCombat(): Promise<{ combat: Combat5e; combatants: Record<Role, Combatant5e> }>;
  /** Runs `undo` when the step is over, however it ends. */
  afterwards(undo: () => unknown): void;
  on<Args extends unknown[]>(event: GameEvent<Args>, listener: NoInfer<Listener<Args>>): void;
  open(window: StageWindow): Promise<HTMLElement>;
  /** Waits for `find` to return something. Otherwise the step fails with the string `rehearsal.failures.<key>`. */
  until<Found>(find: () => Found, key: string, data?: () => TextData): Promise<NonNullable<Found>>;
  /** Waits for pending work, so that the step can check that nothing else happens. */
  quiet(): Promise<void>;
}

export interface StepResult {
  /** The ways in which Foundry differs from what the module assumes. */
  differences?: string[];
  /** The data for the step's `seen` string. */
  seen?: TextData;
  /** A text that replaces the `seen` string. */
  text?: string;
}

export interface RehearsalStep {
  /** The step's strings are under `rehearsal.steps.<id>`. */
  id: string;
  /** Only these rules run on this client during the step. */
  rules: Configuration["rules"];
  /** An own rule that only exists during the step. It has the step's name, and applies to the hero alone. */
  ownRule?: Omit<RuleData, "id" | "name">;
  /** The step is skipped if another module overlaps with its rule, even if the rule is not blocked. */
  needsWholeJob?: boolean;
  play(stage: Stage): Promise<StepResult | undefined> | Promise<void>;
}

export function fail(key: string, data?: TextData): never {
  throw new Error(t(`rehearsal.failures.${key}`, data));
}

/** Waits until one of the module's controls is rendered and visible. `name` is a string under `rehearsal.controls`. */
export async function waitForControl(
  stage: Stage,
  window: HTMLElement,
  selector: string,
  name: string,
): Promise<HTMLElement> {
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

/** Returns a function that returns the dialog once it is rendered. The dialog is closed when the step is over. */
export function watchDialog<App extends object>(
  stage: Stage,
  rendered: GameEvent<[App, HTMLElement]>,
): () => HTMLElement | undefined {
  let dialog: HTMLElement | undefined;
  stage.on(rendered, (_app, element) => void (dialog = element));
  stage.afterwards(() => dialog && foundry.applications.instances.get(dialog.id)?.close());
  return () => dialog;
}

export function heroActivity({ cast }: Stage, type: "attack" | "heal"): Activity {
  const activities = itemsOf(cast.hero.actor).flatMap(activitiesOf);
  return activities.find((activity) => activity.type === type) ?? fail("notMade");
}
