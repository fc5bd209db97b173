// Every d20 test, before and after it is rolled. Rules give advantage here, always with a reason.
import { addAboveButtons, attackModeIn, preselect } from "../../dnd5e/d20-dialog";
import { isCreature, type Activity, type Creature, type Message5e } from "../../dnd5e/documents";
import {
  activityOf,
  rollerOf,
  type D20Roll,
  type DialogConfig,
  type MessageConfig,
  type ProcessConfig,
  type RollDialog,
} from "../../dnd5e/rolls";
import { isActive } from "../../foundry/neighbours";
import { whenTemplatesLoaded } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { Moment, Source } from "../../rulebook/moment";
import { addNote, drawNotes, notesFlag, type Note } from "../cards/notes";

export type D20Kind = "attack" | "death" | "concentration" | "save" | "initiative" | "skill" | "tool" | "check";

/** Whether a reason holds for an attack mode. The roller can change the mode in the dialog, to throw a dagger, say. */
type Condition = (attackMode: string | undefined) => boolean;

export interface D20Test {
  kind: D20Kind;
  actor: Creature;
  /** For an attack. */
  activity: Activity | undefined;
  config: ProcessConfig;
  dialog: DialogConfig;
  message: MessageConfig;
  /** `reason` completes "Advantage: …". If the roller chooses otherwise in the dialog, the card leaves it out. */
  advantage(reason: string, holds?: Condition): void;
  disadvantage(reason: string, holds?: Condition): void;
  /** Says something else in the dialog and on the card. */
  note(text: string): void;
}

/** By the system's hook names, the most specific first. */
const KINDS: [string, D20Kind][] = [
  ["attack", "attack"],
  ["deathSave", "death"],
  ["concentration", "concentration"],
  ["SavingThrow", "save"],
  ["initiativeDialog", "initiative"],
  ["skill", "skill"],
  ["tool", "tool"],
];

export const d20KindOf = ({ hookNames }: ProcessConfig): D20Kind =>
  KINDS.find(([name]) => hookNames.includes(name))?.[1] ?? "check";

type Edge = "advantage" | "disadvantage";

interface Claim {
  edge: Edge;
  note: Note;
  holds?: Condition;
}

interface Edges {
  claims: Claim[];
  /** Whether it was a rule that set each in the roll's configuration. */
  given: Record<Edge, boolean>;
  /** The attack mode for which the dialog's default button was chosen. */
  attackMode: string | undefined;
}

const SIGNS = { advantage: 1, disadvantage: -1 };
const OPPOSITES = { advantage: "disadvantage", disadvantage: "advantage" } as const;

const edgesByRoll = new WeakMap<MessageConfig, Edges>();

const holding = ({ claims }: Edges, attackMode: string | undefined): Claim[] =>
  claims.filter(({ holds }) => holds?.(attackMode) ?? true);

function hasEdge(edge: Edge, edges: Edges, config: ProcessConfig, attackMode: string | undefined): boolean {
  const fromElsewhere = config.rolls[0]?.options?.[edge] || (config[edge] && !edges.given[edge]);
  return !!fromElsewhere || holding(edges, attackMode).some((claim) => claim.edge === edge);
}

function announce(
  moment: Moment<[D20Test]>,
  config: ProcessConfig,
  dialog: DialogConfig,
  message: MessageConfig,
): boolean {
  const actor = rollerOf(config);
  if (!isCreature(actor)) return true;
  const edges: Edges = { claims: [], given: { advantage: false, disadvantage: false }, attackMode: config.attackMode };
  edgesByRoll.set(message, edges);
  return moment.emitEach((rule) => {
    const give = (edge: Edge, text: string, holds?: Condition): void => {
      edges.claims.push({ edge, holds, note: { rule, text } });
      if (!config[edge] && (holds?.(config.attackMode) ?? true)) config[edge] = edges.given[edge] = true;
    };
    return [
      {
        kind: d20KindOf(config),
        actor,
        activity: activityOf(config),
        config,
        dialog,
        message,
        note: (text) => addNote(message, { rule, text }),
        advantage: (reason, holds) => give("advantage", t("d20.advantage", { reason }), holds),
        disadvantage: (reason, holds) => give("disadvantage", t("d20.disadvantage", { reason }), holds),
      },
    ];
  });
}

function showReasons(dialog: RollDialog, element: HTMLElement): void {
  const { config, message } = dialog;
  const [edges, attackMode] = [edgesByRoll.get(message), attackModeIn(dialog, element)];
  if (edges?.claims.some(({ holds }) => holds) && attackMode !== edges.attackMode) {
    edges.attackMode = attackMode;
    const has = (edge: Edge): number => Number(hasEdge(edge, edges, config, attackMode));
    preselect(element, has("advantage") - has("disadvantage"));
  }
  element.querySelector(".hr-reasons")?.remove();
  const notes = [
    ...(edges ? holding(edges, attackMode).map(({ note }) => note) : []),
    ...(notesFlag.get(message.data) ?? []).filter(({ secret }) => !secret || game.user.isGM),
  ];
  if (!notes.length) return;
  const reasons = drawNotes(notes);
  reasons.classList.add("hr-reasons");
  addAboveButtons(element, reasons);
}

/** The card keeps the reasons that shaped the roll as it is made. */
function keepReasons([roll]: D20Roll[], config: ProcessConfig, dialog: DialogConfig, message: MessageConfig): void {
  const edges = edgesByRoll.get(message);
  if (!roll || !edges) return;
  const { advantageMode = 0, attackMode = config.attackMode } = roll.options;
  for (const { edge, note } of holding(edges, attackMode)) {
    // With no dialog to choose in, only a held key can have made it a normal roll.
    const opposed = dialog.configure === false || hasEdge(OPPOSITES[edge], edges, config, attackMode);
    if (advantageMode === SIGNS[edge]) addNote(message, note);
    else if (!advantageMode && opposed) addNote(message, { ...note, text: t("d20.cancelled", { note: note.text }) });
  }
}

/** On the roller's client, before the dialog. Return false to stop the roll. */
export const beforeD20: Moment<[test: D20Test]> = new Moment(
  new Source(
    (hook) => {
      const announced = new WeakSet<ProcessConfig>();
      const once = (config: ProcessConfig, dialog: DialogConfig, message: MessageConfig): boolean =>
        announced.has(config) || (announced.add(config), announce(beforeD20, config, dialog, message));
      // Automated Conditions 5e settles advantage in these earlier hooks, from what it finds there.
      if (isActive("automated-conditions-5e"))
        for (const kind of ["Attack", "AbilityCheck", "SavingThrow"])
          hook(`dnd5e.preRoll${kind}`, once, { first: true });
      hook("dnd5e.preRollD20Test", once);
      hook("dnd5e.postD20TestRollConfiguration", keepReasons);
      hook("renderRollConfigurationDialog", (dialog: RollDialog, element: HTMLElement) =>
        whenTemplatesLoaded(() => showReasons(dialog, element)),
      );
    },
    ["CONFIG.Dice.D20Roll.buildConfigure"],
  ),
);

/** On the roller's client, once the dialog has been confirmed and before the die falls. Return false to stop the roll. */
export const d20Confirmed: Moment<[roll: D20Roll, config: ProcessConfig, message: MessageConfig]> = new Moment(
  new Source(
    (hook) =>
      hook(
        "dnd5e.postD20TestRollConfiguration",
        ([roll]: D20Roll[], config: ProcessConfig, _dialog: DialogConfig, message: MessageConfig) =>
          roll ? d20Confirmed.emit(roll, config, message) : true,
      ),
    ["CONFIG.Dice.D20Roll.buildConfigure"],
  ),
);

/** On the roller's client, when a rule has rolled a posted test again. The new message stands in for the old. */
export const d20Rerolled = new Moment<[old: Message5e, replacement: Message5e]>();
