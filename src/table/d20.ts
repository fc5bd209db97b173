// Every d20 test, before and after it is rolled. Rules give advantage here, always with a reason.
import { isCreature, type Activity, type Creature, type Message5e } from "../dnd5e/documents";
import {
  activityOf,
  rollerOf,
  type D20Roll,
  type DialogConfig,
  type MessageConfig,
  type ProcessConfig,
  type RollDialog,
} from "../dnd5e/rolls";
import { whenTemplatesLoaded } from "../foundry/templates";
import { t } from "../foundry/text";
import { Moment, Source } from "../rulebook/moment";
import { addNote, drawNotes, notesFlag } from "./notes";

export type D20Kind = "attack" | "death" | "concentration" | "save" | "initiative" | "skill" | "tool" | "check";

export interface D20Test {
  kind: D20Kind;
  actor: Creature;
  /** For an attack. */
  activity: Activity | undefined;
  config: ProcessConfig;
  dialog: DialogConfig;
  message: MessageConfig;
  /** `reason` completes "Advantage: …". The roller can still choose otherwise in the dialog. */
  advantage(reason: string): void;
  disadvantage(reason: string): void;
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

function announce(
  moment: Moment<[D20Test]>,
  config: ProcessConfig,
  dialog: DialogConfig,
  message: MessageConfig,
): boolean {
  const actor = rollerOf(config);
  if (!isCreature(actor)) return true;
  return moment.emitEach((rule) => {
    const note = (text: string): void => addNote(message, { rule, text });
    const give = (mode: "advantage" | "disadvantage", text: string): void => {
      config[mode] = true;
      note(text);
    };
    return [
      {
        ...{ kind: d20KindOf(config), actor, activity: activityOf(config), config, dialog, message, note },
        advantage: (reason) => give("advantage", t("d20.advantage", { reason })),
        disadvantage: (reason) => give("disadvantage", t("d20.disadvantage", { reason })),
      },
    ];
  });
}

function showReasons({ message }: RollDialog, element: HTMLElement): void {
  element.querySelector(".hr-reasons")?.remove();
  const notes = notesFlag.get(message.data)?.filter(({ secret }) => !secret || game.user.isGM);
  if (!notes?.length) return;
  const reasons = drawNotes(notes);
  reasons.classList.add("hr-reasons");
  element.querySelector('[data-application-part="buttons"]')?.before(reasons);
}

/** On the roller's client, before the dialog. Return false to stop the roll. */
export const beforeD20: Moment<[test: D20Test]> = new Moment(
  new Source(
    (hook) => {
      hook("dnd5e.preRollD20Test", (config: ProcessConfig, dialog: DialogConfig, message: MessageConfig) =>
        announce(beforeD20, config, dialog, message),
      );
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
