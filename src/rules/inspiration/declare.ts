// A player's one point, declared before a roll, gives any character advantage on it.
import { addAboveButtons, submitAsSuggested } from "../../dnd5e/d20-dialog";
import { creatureAt, isCreature, type Creature } from "../../dnd5e/documents";
import { addAdvantage } from "../../dnd5e/rerolls";
import { rollerOf, type D20Roll, type MessageConfig, type ProcessConfig, type RollDialog } from "../../dnd5e/rolls";
import { bindActions } from "../../foundry/actions";
import { Flag, update } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import { mark } from "../../foundry/redraw";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import type { On } from "../../rulebook/rule";
import { beforeD20, d20Confirmed } from "../../play/moments/d20";
import { groupChange, isGroupInspired, playerOf, pointsOf, spendPoint } from "../../play/creatures/inspiration";
import { rollDialogDrawn } from "../../play/moments/renders";
import { addNote } from "../../play/cards/notes";
import { defineRequest, requireGM } from "../../play/requests/request";
import { tell } from "./notice";
import { mostPoints, payerFor, requireRoom, requireVariant, returnPoint } from "./points";
import * as s from "../../foundry/schema";

interface Declared {
  player: string | null;
  /** The group of rolls for which it was declared, and which it has used up already. */
  group?: string;
}

export const declaredFlag = new Flag("inspired", s.unchecked<Declared>());

const spendTemplate = template("inspiration/spend");

/** Declarations that a roll has taken and whose removal is not stored yet. */
const used = new WeakSet<Creature>();
/** Rolls whose dialog suggested advantage. There the roller's choice stands. */
const suggested = new WeakSet<ProcessConfig>();

export const shownName = (actor: Creature): string =>
  actor.hasPlayerOwner ? actor.name : (actor.token ?? actor.prototypeToken).name || actor.name;

export const inspirerOf = (actor: Creature): string =>
  game.users.get(declaredFlag.get(actor)?.player ?? "")?.name ?? "";

export const requestDeclaration = defineRequest<{
  player: string | null;
  actor: string;
  group?: string;
  quiet?: boolean;
}>({
  name: "declareInspiration",
  rule: "inspiration",
  worksWithoutGM: true,
  async run({ player, actor: uuid, group, quiet }, sender) {
    requireVariant("player");
    const payer = payerFor(sender, player);
    const actor = creatureAt(uuid);
    if (!actor || (actor.token?.hidden && !sender.isGM)) refuse("request.gone");
    if (!actor.isOwner) refuse("request.noGM");
    if (declaredFlag.get(actor)) refuse("inspiration.declaredAlready", { name: shownName(actor) });
    await spendPoint(payer, { uuid, path: declaredFlag.path }, () => declaredFlag.set(actor, { player, group }), group);
    if (!quiet) await tell(t("inspiration.declared", { player: payer.name, name: shownName(actor) }));
  },
});

/** Gives a declared point back. Only inside a request. */
export const undeclare = (actor: Creature): Promise<void> =>
  returnPoint(game.users.get(declaredFlag.get(actor)?.player ?? ""), actor, declaredFlag, mostPoints());

export const requestUndeclaring = defineRequest<{ actor: string }>({
  name: "undeclareInspiration",
  rule: "inspiration",
  worksWithoutGM: true,
  async run({ actor: uuid }, sender) {
    const actor = creatureAt(uuid);
    const declared = declaredFlag.get(actor);
    if (!actor || !declared) refuse("request.gone");
    if (declared.player === sender.id) requireRoom(sender);
    else requireGM(sender);
    if (!actor.isOwner) refuse("request.noGM");
    await undeclare(actor);
  },
});

function declaredFor(actor: Creature, { inspirationGroup: group }: ProcessConfig): Declared | undefined {
  const declared = actor.isOwner && !used.has(actor) ? declaredFlag.get(actor) : undefined;
  return group && group !== declared?.group && isGroupInspired(group) ? undefined : declared;
}

const reasonFor = (actor: Creature): string => t("inspiration.reason", { player: inspirerOf(actor) });

/** Also catches a point that was declared while the dialog was open. */
async function useDeclaration(roll: D20Roll, config: ProcessConfig, message: MessageConfig): Promise<void> {
  const actor = rollerOf(config);
  const declared = isCreature(actor) && declaredFor(actor, config);
  if (!declared) return;
  if (!suggested.has(config)) {
    addAdvantage(roll, config);
    addNote(message, { rule: "inspiration", text: t("d20.advantage", { reason: reasonFor(actor) }) });
  }
  used.add(actor);
  try {
    const group = config.inspirationGroup;
    if (group && group !== declared.group) await update(game.user, groupChange(game.user, group));
    await declaredFlag.unset(actor);
  } finally {
    used.delete(actor);
  }
}

function offerInDialog({ config }: RollDialog, dialog: HTMLElement): void {
  const [actor, group] = [rollerOf(config), config.inspirationGroup];
  if (!config.hookNames.includes("d20Test") || !isCreature(actor) || declaredFlag.get(actor)) return;
  const payer = game.user.isGM ? playerOf(actor) : game.user;
  if (!payer || !pointsOf(payer) || (group && isGroupInspired(group))) return;
  const hint = t("inspiration.declareHint", { player: payer.name });
  const button = spendTemplate({ action: "inspire", label: t("inspiration.rollWith"), hint });
  const inspire = async (): Promise<void> => {
    await requestDeclaration({ player: payer.id, actor: actor.uuid, group, quiet: true });
    submitAsSuggested(dialog);
  };
  addAboveButtons(dialog, mark(bindActions(button, { inspire })));
}

export function offerDeclarations(on: On): void {
  on(beforeD20, ({ actor, config, advantage }) => {
    if (!declaredFor(actor, config)) return;
    advantage(reasonFor(actor));
    suggested.add(config);
  });
  on(d20Confirmed, useDeclaration);
  on(rollDialogDrawn, offerInDialog);
}
