// A player's point, declared before a roll, gives any character advantage on it.
import { planAnnouncement } from "../../core/cards/announcement";
import { addNote } from "../../core/cards/notes";
import { defineRequest, requireGM } from "../../core/requests";
import type { On } from "../../core/rules/rule";
import { addAboveButtons, submitAsSuggested } from "../../dnd5e/d20-dialog";
import { creatureAt, isCreature, type Creature } from "../../dnd5e/documents";
import { addAdvantage, countsAdvantage, wouldRollInitiative } from "../../dnd5e/rerolls";
import { rollerOf, type D20Roll, type MessageConfig, type ProcessConfig, type RollDialog } from "../../dnd5e/rolls";
import { originalOf } from "../../dnd5e/transformation";
import { bindActions } from "../../foundry/actions";
import { Flag, update } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import { markAsAdded } from "../../foundry/rerender";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { playerOf, pointsOf } from "../../game/creatures/inspiration";
import { nameAndAudienceOf } from "../../game/creatures/names";
import { beforeD20, d20Confirmed, d20KindOf } from "../../game/events/d20";
import { rollDialogRendered } from "../../game/events/renders";
import { groupChange, isGroupInspired, useUpGroup } from "./groups";
import { payerFor, requireRoom, requireVariant } from "./points";
import { returnStake, stake } from "./staked";

const declaredSchema = s.object({
  player: s.nullable(s.string()),
  /** The group of rolls for which it was declared, and which it has used up already. */
  group: s.optional(s.string()),
});

type Declared = s.Infer<typeof declaredSchema>;

export const declaredFlag = new Flag("inspired", declaredSchema, { uncopied: true });

const spendTemplate = template("inspiration/spend");

/** Declarations that a roll has taken and whose removal is not stored yet, by the creature in its own shape. */
const used = new WeakSet<Creature>();
/** Rolls whose dialog suggested advantage. There the roller's choice stands. */
const suggested = new WeakSet<ProcessConfig>();

export const declaredOn = (actor: Creature): Declared | undefined => declaredFlag.get(originalOf(actor));

/** The player may have been deleted since. */
export const inspirerOf = (actor: Creature): string =>
  game.users.get(declaredOn(actor)?.player ?? "")?.name ?? t("inspiration.aPlayer");

export const requestDeclaration = defineRequest({
  name: "declareInspiration",
  rule: "inspiration",
  schema: s.object({ player: s.string(), actor: s.string(), group: s.optional(s.string({ max: 200 })) }),
  worksWithoutGM: true,
  async run({ player, actor: uuid, group }, sender) {
    requireVariant("player");
    const payer = payerFor(sender, player);
    const actor = creatureAt(uuid);
    if (!actor || (nameAndAudienceOf(actor).whisper.length && !sender.isGM)) refuse("request.gone");
    if (!actor.isOwner) refuse("request.noGM");
    const { name, whisper } = nameAndAudienceOf(actor);
    if (declaredOn(actor)) refuse("inspiration.declaredAlready", { name });
    const declaration = stake(sender, payer, actor, declaredFlag, { player, group });
    if (group) useUpGroup(declaration, payer, group);
    await planAnnouncement(declaration, t("inspiration.declared", { player: payer.name, name }), { whisper }).commit();
  },
});

/** Gives a declared point back. Only inside a request. */
export const undeclare = (actor: Creature): Promise<void> =>
  returnStake(actor, declaredFlag, game.users.get(declaredOn(actor)?.player ?? ""));

export const requestUndeclaring = defineRequest({
  name: "undeclareInspiration",
  rule: "inspiration",
  schema: s.object({ actor: s.string() }),
  worksWithoutGM: true,
  async run({ actor: uuid }, sender) {
    const actor = creatureAt(uuid);
    const declared = actor && declaredOn(actor);
    if (!actor || !declared) refuse("request.gone");
    if (declared.player === sender.id) requireRoom(sender);
    else requireGM(sender);
    if (!actor.isOwner) refuse("request.noGM");
    await undeclare(actor);
  },
});

const leadsToRoll = (actor: Creature, config: ProcessConfig): boolean =>
  d20KindOf(config) !== "initiative" || wouldRollInitiative(actor);

function declaredFor(actor: Creature, config: ProcessConfig): Declared | undefined {
  const original = originalOf(actor);
  const declared = original.isOwner && !used.has(original) ? declaredOn(actor) : undefined;
  if (!declared || !leadsToRoll(actor, config)) return undefined;
  const group = config.inspirationGroup;
  return group && group !== declared.group && isGroupInspired(group) ? undefined : declared;
}

const reasonFor = (actor: Creature): string => t("inspiration.reason", { player: inspirerOf(actor) });

/** Also catches a point that was declared while the dialog was open. One that the roller has passed over keeps waiting. */
async function useDeclaration(roll: D20Roll, config: ProcessConfig, message: MessageConfig): Promise<void> {
  const actor = rollerOf(config);
  const declared = isCreature(actor) && declaredFor(actor, config);
  if (!declared || (suggested.has(config) && !countsAdvantage(roll, config))) return;
  if (!suggested.has(config)) {
    addAdvantage(roll, config);
    addNote(message, { rule: "inspiration", text: t("d20.advantage", { reason: reasonFor(actor) }) });
  }
  const original = originalOf(actor);
  used.add(original);
  try {
    const group = config.inspirationGroup;
    if (group && group !== declared.group) await update(game.user, groupChange(game.user, group));
    await declaredFlag.unset(original);
  } finally {
    used.delete(original);
  }
}

function offerInDialog({ config }: RollDialog, dialog: HTMLElement): void {
  const actor = rollerOf(config);
  if (!config.hookNames.includes("d20Test") || !isCreature(actor) || declaredOn(actor)) return;
  const payer = game.user.isGM ? playerOf(actor) : game.user;
  const group = config.inspirationGroup;
  if (!payer || !pointsOf(payer) || (group && isGroupInspired(group)) || !leadsToRoll(actor, config)) return;
  const hint = t("inspiration.declareHint", { player: payer.name });
  const button = spendTemplate({ action: "inspire", label: t("inspiration.rollWith"), hint });
  const inspire = async (): Promise<void> => {
    await requestDeclaration({ player: payer.id ?? "", actor: actor.uuid, group });
    submitAsSuggested(dialog);
  };
  addAboveButtons(dialog, markAsAdded(bindActions(button, { inspire })));
}

export function offerDeclarations(on: On): void {
  on(beforeD20, ({ actor, config, advantage }) => {
    if (!declaredFor(actor, config)) return;
    advantage(reasonFor(actor));
    suggested.add(config);
  });
  on(d20Confirmed, useDeclaration);
  on(rollDialogRendered, offerInDialog);
}
