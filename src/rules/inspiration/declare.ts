// In the player variant, a point that is declared before a roll gives any creature advantage on that roll.
import { planAnnouncement } from "../../core/cards/announcement";
import { addNote } from "../../core/cards/notes";
import { Consequence } from "../../core/consequences/consequence";
import { defineRequest, requireGM } from "../../core/requests";
import type { On } from "../../core/rules/rule";
import { addAboveButtons, submitAsSuggested } from "../../dnd5e/d20-dialog";
import { type Creature, creatureAt, isCreature } from "../../dnd5e/documents";
import { addAdvantage, countsAdvantage, wouldRollInitiative } from "../../dnd5e/rerolls";
import { type D20Roll, type MessageConfig, type ProcessConfig, type RollDialog, rollerOf } from "../../dnd5e/rolls";
import { originalOf } from "../../dnd5e/transformation";
import { bindActions } from "../../foundry/actions";
import { Flag } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import { markAsAdded } from "../../foundry/rerender";
import * as s from "../../foundry/schema";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { playerOf, pointsOf } from "../../game/creatures/inspiration";
import { nameAndAudienceOf } from "../../game/creatures/names";
import { beforeD20, d20Confirmed, d20KindOf } from "../../game/events/d20";
import { rollDialogRendered } from "../../game/events/renders";
import { isGroupInspired, useUpGroup } from "./groups";
import { payerFor, requireRoom, requireVariant } from "./points";
import { returnStake, stake } from "./staked";

const declaredSchema = s.object({
  player: s.nullable(s.string()),
  /** The group of rolls that the declaration has already used up. */
  group: s.optional(s.string()),
});

type Declared = s.Infer<typeof declaredSchema>;

export const declaredFlag = new Flag("inspired", declaredSchema, { removedFromDuplicates: true });

const spendTemplate = template("inspiration/spend");

/** The original actors whose declaration a roll has used, while the flag's removal is still being saved. */
const used = new WeakSet<Creature>();
/** The rolls for which advantage was suggested before the dialog opened. For those, the user's choice in it counts. */
const suggested = new WeakSet<ProcessConfig>();

export const declaredOn = (actor: Creature): Declared | undefined => declaredFlag.get(originalOf(actor));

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

/** Refunds a declared point. Call this only inside a request. */
export const refundDeclaredPoint = (actor: Creature): Promise<void> =>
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
    await refundDeclaredPoint(actor);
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

/**
 * This also applies a point declared while the dialog was open. If the roller turned advantage down, the point stays.
 */
async function useDeclaration(roll: D20Roll, config: ProcessConfig, message: MessageConfig): Promise<void> {
  const actor = rollerOf(config);
  const declared = isCreature(actor) && declaredFor(actor, config);
  if (!declared || (suggested.has(config) && !countsAdvantage(roll, config))) return;
  if (!suggested.has(config)) {
    addAdvantage(roll, config);
    addNote(message, { rule: "inspiration", text: t("d20.advantage", { reason: reasonFor(actor) }) });
  }
  const original = originalOf(actor);
  const consequence = new Consequence("inspiration");
  const group = config.inspirationGroup;
  if (group && group !== declared.group) useUpGroup(consequence, game.user, group);
  consequence.setFlag(original, declaredFlag, undefined);
  used.add(original);
  await consequence.commit().finally(() => used.delete(original));
}

function addDialogButton({ config }: RollDialog, dialog: HTMLElement): void {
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

export function watchDeclarations(on: On): void {
  on(beforeD20, ({ actor, config, advantage }) => {
    if (!declaredFor(actor, config)) return;
    advantage(reasonFor(actor));
    suggested.add(config);
  });
  on(d20Confirmed, useDeclaration);
  on(rollDialogRendered, addDialogButton);
}
