import { allCreatures } from "../../dnd5e/creatures";
import { deathLimits, type DeathSaveDetails } from "../../dnd5e/death";
import { creatureAt, isCreature, type Creature } from "../../dnd5e/documents";
import { naturalOf, type D20Roll } from "../../dnd5e/rolls";
import { gmIds, messageMode } from "../../foundry/messages";
import { notify, refuse, showFailure } from "../../foundry/notify";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import { RollPurpose } from "../../play/requests/ask";
import { Card } from "../../play/cards/card";
import { beforeD20, type D20Test } from "../../play/moments/d20";
import { hasPledge, isDying, passPledgedSave } from "../../play/falling/death-saves";
import { deskCells, deskSections } from "../../play/interface/desk";
import {
  advance,
  fallOf,
  fallSteps,
  recordOf,
  resultOf,
  rewrite,
  saveResult,
  type SaveResult,
  type Tally,
} from "../../play/falling";
import { turnStarted } from "../../play/combat/fights";
import { nameOf } from "../../play/creatures/names";
import { defineRequest, inTurn, requireGM, requireOwner } from "../../play/requests/request";
import { sheetBar } from "../../play/interface/sheet-bar";

declare module "../../dnd5e/rolls" {
  interface ProcessConfig {
    /** A death save that answers the GM's card, which then counts it. */
    prompted?: boolean;
  }
}

interface Save {
  total: number;
  natural?: number;
  result: SaveResult;
}

interface TallyView {
  name: string;
  label: string;
  successes: boolean[];
  failures: boolean[];
}

const RULE = "secret-death-saves";

const tallyTemplate = template("dying/tallies");

const resultCard = new Card<Save & { tally: TallyView }>({
  kind: "secretSave",
  rule: RULE,
  icon: "fa-eye-slash",
  template: "dying/tallies",
  view: ({ tally, ...save }) => ({
    tallies: [tally],
    save,
    verdict: verdictOf(save.result),
    good: isGood(save.result),
  }),
});

const isGood = (result: SaveResult): boolean => result === "success" || result === "critical";

const verdictOf = (result: SaveResult): string =>
  ({
    critical: t("secret-death-saves.critical"),
    success: t("secret-death-saves.success"),
    failure: t("secret-death-saves.failure"),
    fumble: t("secret-death-saves.fumble"),
  })[result];

function tallyView(actor: Creature, { successes, failures }: Tally = fallOf(actor)): TallyView {
  const limits = deathLimits(actor);
  const pips = (count: number, length: number): boolean[] => Array.from({ length }, (_, index) => index < count);
  return {
    name: nameOf(actor),
    label: t("secret-death-saves.tally", { successes, failures }),
    successes: pips(successes, limits.successes),
    failures: pips(failures, limits.failures),
  };
}

export function deathSaveTally(actor: Creature): Tally {
  requireGM(game.user);
  const { successes, failures } = fallOf(actor);
  return { successes, failures };
}

async function countSave(actor: Creature | undefined, save: Save): Promise<void> {
  if (!actor) refuse("request.gone");
  if (!isDying(actor)) refuse("falling.notDying", { name: nameOf(actor) });
  if (hasPledge(actor)) return passPledgedSave(actor);
  const { fall } = await advance(actor, { type: "save", result: save.result });
  const tally = tallyView(actor, fall.phase === "stable" ? { ...fall, successes: deathLimits(actor).successes } : fall);
  await resultCard.post({ ...save, tally }, { summary: `${tally.name}: ${verdictOf(save.result)}`, whisper: gmIds() });
}

const secretSave = new RollPurpose<null>({
  name: "secretDeathSave",
  rule: RULE,
  // A typed total stands for the die as well.
  answered: (_data, { total, natural }, actor) =>
    countSave(actor, { total, natural, result: saveResult(total, natural ?? total) }),
});

async function prompt(actor: Creature): Promise<void> {
  if (hasPledge(actor)) return passPledgedSave(actor);
  if (secretSave.waiting((_data, uuid) => uuid === actor.uuid).length) return;
  await secretSave.ask({
    who: actor,
    test: { kind: "death", config: { prompted: true } },
    audience: "gm",
    data: null,
    prompt: t("secret-death-saves.prompt", { name: nameOf(actor) }),
  });
}

const askGM = defineRequest<string>({
  name: "askForDeathSave",
  rule: RULE,
  async run(uuid, sender) {
    const actor = requireOwner(sender, creatureAt(uuid));
    if (!isDying(actor)) refuse("falling.notDying", { name: nameOf(actor) });
    await prompt(actor);
  },
});

const sendSave = defineRequest<{ actor: string; save: Save }>({
  name: "countDeathSave",
  rule: RULE,
  run({ actor, save }, sender) {
    requireGM(sender);
    return countSave(creatureAt(actor), save);
  },
});

/** The creatures whose save, now being rolled on this client, answers a prompt. */
const prompted = new WeakSet<Creature>();

function keepSecret({ kind, actor, config, message }: D20Test): boolean {
  if (kind !== "death") return true;
  if (!game.user.isGM || hasPledge(actor)) {
    const asks = !hasPledge(actor);
    askGM(actor.uuid).then(() => asks && notify("info", t("secret-death-saves.asked")), showFailure);
    return false;
  }
  // Midi-QOL throws 3D dice for a roll that has no message, to whoever its mode allows.
  Object.assign(message, { create: false, rollMode: messageMode("gm") });
  if (config.prompted) prompted.add(actor);
  else prompted.delete(actor);
  return true;
}

/** Returns false, which stops the system's own count and its card. */
function takeOverSave([roll]: D20Roll[], { subject }: DeathSaveDetails): false {
  if (roll && !prompted.delete(subject)) {
    const save = { total: roll.total, natural: naturalOf(roll), result: resultOf(roll) };
    sendSave({ actor: subject.uuid, save }).catch(showFailure);
  }
  return false;
}

async function editTally(actor: Creature, tally: Partial<Tally>): Promise<void> {
  if (!isDying(actor)) refuse("falling.notDying", { name: nameOf(actor) });
  await advance(actor, { type: "tally", tally });
}

export const secretDeathSaves = defineRule({
  id: RULE,
  order: 160,
  sets: { realms: true },
  start(on) {
    on(beforeD20, keepSecret);
    on.hook("dnd5e.rollDeathSave", takeOverSave);
    on(turnStarted, ({ actor }) => inTurn(() => (isCreature(actor) && isDying(actor) ? prompt(actor) : undefined)));
    on(fallSteps.changed, async (actor, { cause, fall }) => {
      if (game.user.isGM && (cause === "save" || fall.phase !== "dying"))
        await secretSave.withdraw((_data, uuid) => uuid === actor.uuid);
    });
    on(sheetBar, (actor, add) => {
      if (!isDying(actor)) return;
      const label = game.user.isGM ? tallyView(actor).label : t("secret-death-saves.hidden");
      add({ id: "secret-tally", icon: "fa-eye-slash", label, hint: t("secret-death-saves.summary") });
    });
    on(deskCells, (actor, add) => {
      const labels = { successes: t("secret-death-saves.successes"), failures: t("secret-death-saves.failures") };
      for (const id of ["successes", "failures"] as const) {
        const set = (count: number): Promise<void> => editTally(actor, { [id]: count });
        add({ id, label: labels[id], value: fallOf(actor)[id], max: deathLimits(actor)[id], set });
      }
    });
    on(deskSections, (add) => {
      const dying = allCreatures().filter(isDying);
      if (dying.length) add(tallyTemplate({ tallies: dying.map((actor) => tallyView(actor)) }));
    });
  },
  async adopt() {
    for (const actor of allCreatures()) {
      const { success, failure } = actor.system.attributes.death;
      if (success || failure) await rewrite(actor);
    }
  },
  async release() {
    for (const actor of allCreatures()) if (recordOf(actor)?.secret) await rewrite(actor);
    await secretSave.withdraw();
  },
});
