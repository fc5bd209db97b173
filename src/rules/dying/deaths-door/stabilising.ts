// Someone on Death's Door does not look as if they were dying: a helper must notice before they can help.
import { selectedCreatures, targetedCreatures } from "../../../dnd5e/creatures";
import { creatureAt, isCreature, type Activity, type Creature } from "../../../dnd5e/documents";
import { canAct } from "../../../dnd5e/statuses";
import { Flag } from "../../../foundry/flags";
import { notify, refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { RollPurpose } from "../../../play/requests/ask";
import { Card } from "../../../play/cards/card";
import { advance, fallOf } from "../../../play/falling";
import { audienceOf, nameOf } from "../../../play/creatures/names";
import { defineRequest, requireOwner } from "../../../play/requests/request";
import * as s from "../../../foundry/schema";

interface Aid {
  patient: string;
  step: "notice" | "treat";
}

const DC = 10;
const STABILISERS = ["spare-the-dying", "healers-kit"];

/** The UUIDs of those who have noticed. */
export const noticedFlag = new Flag("noticedBy", s.list(s.string()));

const looksWell = (patient: Creature): boolean =>
  fallOf(patient).atDoor && !patient.statuses.has("prone") && !patient.statuses.has("unconscious");

const mustNotice = (helper: Creature, patient: Creature): boolean =>
  helper !== patient && looksWell(patient) && !noticedFlag.get(patient)?.includes(helper.uuid);

const aid: RollPurpose<Aid> = new RollPurpose<Aid>({
  name: "doorAid",
  rule: "deaths-door",
  async answered({ patient: uuid, step }, { total }, helper) {
    const patient = creatureAt(uuid);
    if (!patient || !helper || !fallOf(patient).atDoor) refuse("ask.closed");
    if (total < DC) return;
    if (step === "treat") return void (await advance(patient, { type: "stabilise" }));
    await noticedFlag.set(patient, [...(noticedFlag.get(patient) ?? []), helper.uuid]);
    await askForAid(helper, patient);
  },
  revisable: ({ patient: uuid }, { total }) => total < DC && isAtDoor(creatureAt(uuid)),
});

const isAtDoor = (patient: Creature | undefined): patient is Creature => !!patient && fallOf(patient).atDoor;

async function askForAid(helper: Creature, patient: Creature): Promise<void> {
  if (aid.waiting((data, uuid) => data.patient === patient.uuid && uuid === helper.uuid).length) return;
  const [notices, names] = [mustNotice(helper, patient), { helper: nameOf(helper), name: patient.name }];
  await aid.ask({
    who: helper,
    dc: DC,
    audience: audienceOf(helper).length ? "gm" : "all",
    test: notices ? { kind: "check", ability: "wis" } : { kind: "skill", skill: "med" },
    prompt: notices ? t("deaths-door.notice", names) : t("deaths-door.treat", names),
    data: { patient: patient.uuid, step: notices ? "notice" : "treat" },
  });
}

const requestAid = defineRequest<{ helper: string; patient: string }>({
  name: "stabiliseAtDoor",
  rule: "deaths-door",
  async run(data, sender) {
    const [helper, patient] = [requireOwner(sender, creatureAt(data.helper)), creatureAt(data.patient)];
    if (!isAtDoor(patient)) refuse("deaths-door.over");
    if (helper === patient || !canAct(helper)) refuse("deaths-door.noHelper");
    await askForAid(helper, patient);
  },
});

export const tryToStabilise = (helper: Creature, patient: Creature): Promise<void> =>
  requestAid({ helper: helper.uuid, patient: patient.uuid });

export const withdrawAid = (patient?: Creature): Promise<void> =>
  aid.withdraw((data) => !patient || data.patient === patient.uuid);

function helpWithOwnCreature(patient: string): Promise<void> {
  const own: unknown[] = [...selectedCreatures(), game.user.character];
  const helper = own.filter(isCreature).find(({ uuid }) => uuid !== patient) ?? refuse("deaths-door.noHelper");
  return requestAid({ helper: helper.uuid, patient });
}

export const doorCard = new Card<{ patient: string; text: string }>({
  kind: "deathsDoor",
  rule: "deaths-door",
  icon: "fa-door-open",
  template: "dying/door",
  view({ patient: uuid, text }) {
    const patient = creatureAt(uuid);
    return { text, open: isAtDoor(patient), looksWell: !!patient && looksWell(patient), dc: DC };
  },
  actions: ({ patient }) => ({ stabilise: () => helpWithOwnCreature(patient) }),
});

export async function announceDoor(patient: Creature): Promise<void> {
  const text = t("deaths-door.stands", { name: patient.name });
  await doorCard.post({ patient: patient.uuid, text }, { summary: text });
}

/** A spell or a kit needs the noticing too. A GM is only reminded. */
export function refuseUnnoticedAid({ item, actor: helper }: Activity): boolean {
  if (!STABILISERS.includes(item.identifier) || !isCreature(helper)) return true;

  const patient = targetedCreatures().find((target) => mustNotice(helper, target));
  if (!patient) return true;
  notify("warn", t("deaths-door.unnoticed", { helper: nameOf(helper), name: patient.name, dc: DC }));
  return game.user.isGM;
}
