import { requireGM } from "../../../core/requests";
import type { On } from "../../../core/rules/rule";
import { creaturesWith } from "../../../dnd5e/creatures";
import { deathLimits, renderTally, TALLY_PATHS } from "../../../dnd5e/death";
import { isCreature, type Creature } from "../../../dnd5e/documents";
import { uniqueCreatures } from "../../../dnd5e/transformation";
import { refuse, showFailure } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { creatureFrom } from "../../../game/creatures/arguments";
import { nameOf } from "../../../game/creatures/names";
import { dyingOptionsOf, fallFlag, fallOf, isDying, storeFallEvent, type Tally } from "../../../game/dying";
import { actorSheetRendered } from "../../../game/events/renders";
import { deskCells, deskSections, type DeskCell } from "../../../game/ui/desk";
import { sheetBar, type BarEntry } from "../../../game/ui/sheet-bar";

const SIDES = ["successes", "failures"] as const;

export const tallySchema = s.object({
  name: s.string(),
  label: s.string(),
  successes: s.list(s.boolean()),
  failures: s.list(s.boolean()),
});

const tallyTemplate = template("dying/tallies");

export function tallyView(
  actor: Creature,
  { successes, failures }: Tally = fallOf(actor),
): s.Infer<typeof tallySchema> {
  const limits = deathLimits(actor);
  const pips = (count: number, length: number): boolean[] => Array.from({ length }, (_, index) => index < count);
  return {
    name: nameOf(actor, "owners"),
    label: t("secret-death-saves.tally", { successes, failures }),
    successes: pips(successes, limits.successes),
    failures: pips(failures, limits.failures),
  };
}

export function deathSaveTally(actor: Creature): Tally {
  requireGM(game.user);
  const { successes, failures } = fallOf(creatureFrom(actor));
  return { successes, failures };
}

async function editTally(actor: Creature, tally: Partial<Tally>): Promise<void> {
  requireGM(game.user);
  if (!(await storeFallEvent(actor, { type: "tally", tally })))
    refuse("falling.notDying", { name: nameOf(actor, "me") });
}

function mayKnow(actor: Creature): boolean {
  const { seenBy } = dyingOptionsOf(actor);
  return game.user.isGM || seenBy === "everyone" || (seenBy === "owners" && actor.isOwner);
}

/** The sheet does not store death saves that are secret, or that are kept while the creature is up. */
function fillPips(actor: Creature, sheet: HTMLElement): void {
  const fall = fallOf(actor);
  const { seenBy, keepsFailures } = dyingOptionsOf(actor);
  const isStored = fall.phase === "up" ? !keepsFailures : seenBy === "everyone";
  if (isStored || !mayKnow(actor)) return;
  for (const side of SIDES)
    renderTally(sheet, TALLY_PATHS[side], fall[side], (count) => {
      editTally(actor, { [side]: count }).catch(showFailure);
    });
}

function barEntryOf(actor: Creature): BarEntry | undefined {
  const { phase, failures } = fallOf(actor);
  if (phase === "dying" && dyingOptionsOf(actor).seenBy !== "everyone") {
    const label = mayKnow(actor) ? tallyView(actor).label : t("secret-death-saves.hidden");
    return { id: "secret-tally", icon: "fa-eye-slash", label, place: "first" };
  }
  if (!failures || phase === "dying" || phase === "dead" || !mayKnow(actor)) return undefined;
  return { id: "kept-failures", icon: "fa-skull", label: t("secret-death-saves.kept", { failures }) };
}

function cellsOf(actor: Creature): DeskCell[] {
  const fall = fallOf(actor);
  return SIDES.map((id) => ({
    id,
    label: t(`secret-death-saves.${id}`),
    value: fall[id],
    max: deathLimits(actor)[id],
    isBad: id === "failures",
    ...(fall.phase === "dead" && { glance: "" }),
    set: (count: number) => editTally(actor, { [id]: count }),
  }));
}

export function showTallies(on: On, appliesTo: (actor: Creature) => boolean): void {
  on(actorSheetRendered, ({ document: actor }, sheet) => isCreature(actor) && fillPips(actor, sheet));
  on(sheetBar, (actor, add) => {
    const entry = barEntryOf(actor);
    if (entry) add(entry);
  });
  on(deskCells, (actor, add) => appliesTo(actor) && cellsOf(actor).forEach(add));
  on(deskSections, (add) => {
    const dying = uniqueCreatures(creaturesWith(fallFlag)).filter(isDying);
    if (dying.length) add(tallyTemplate({ tallies: dying.map((actor) => tallyView(actor)) }));
  });
}
