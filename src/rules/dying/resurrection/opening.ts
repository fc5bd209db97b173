// Opening a rite: by casting on a dead character, or by the GM's hand.
import { party, targetedCreatures } from "../../../dnd5e/creatures";
import { creatureAt, isCharacter, type Activity, type Creature, type Message5e } from "../../../dnd5e/documents";
import { castingAbility, isFrom2024 } from "../../../dnd5e/spell-use";
import { bindActions, dataOf, fieldNear, valueOf } from "../../../foundry/actions";
import { gmIds } from "../../../foundry/messages";
import { notify, Refusal, refuse, showFailure } from "../../../foundry/notify";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { confirm } from "../../../foundry/window";
import { Card } from "../../../play/cards/card";
import { nameOf } from "../../../play/creatures/names";
import { defineRequest, requireGM, requireOwner, type Sender } from "../../../play/requests/request";
import { askCaster } from "./ending";
import { isSpell, SPELLS, type Spell } from "./odds";
import { barTo, findRite, isDead, kindOf, openRites, saveRite, spellName, type Rite } from "./rite";
import { RiteWindow } from "./window";

interface Opening {
  spell: string;
  /** UUIDs. */
  fallen?: string;
  caster?: string;
  casterName?: string;
  /** The id of the casting's card. */
  casting?: string;
  /** The GM opens it despite an earlier failure. */
  overrule?: boolean;
}

/** Casting these says too little: the GM decides whether they raise anyone, and how. */
const GM_DECIDES: Partial<Record<Spell, Spell[]>> = {
  wish: ["wish-copy", "wish"],
  "divine-intervention": ["divine-intervention"],
};

const formTemplate = template("dying/rite-opening");

const deadCharacters = (): Creature[] =>
  game.actors.contents.flatMap((actor) => (isCharacter(actor) && isDead(actor) ? [actor] : []));

const hasOpenRite = ({ uuid }: Creature): boolean => openRites().some(({ fallen }) => fallen.actor === uuid);

export const riteCard = new Card<{ rite: string; text: string }>({
  kind: "rite",
  rule: "resurrection",
  icon: "fa-ankh",
  template: "dying/rite-card",
  view: ({ rite, text }) => ({ text, exists: !!findRite(rite) }),
  actions: ({ rite }) => ({ show: () => new RiteWindow(rite).open() }),
});

function obstacleTo(fallen: Creature, spell: Spell, overrule = false): string | undefined {
  if (!isDead(fallen)) return t("resurrection.notDead", { name: fallen.name });
  if (hasOpenRite(fallen)) return t("resurrection.underWay", { name: fallen.name });
  return overrule ? undefined : barTo(fallen, spell);
}

async function begin({ spell, casterName, ...opening }: Opening): Promise<void> {
  const [fallen, caster] = [creatureAt(opening.fallen), creatureAt(opening.caster)];
  if (!isSpell(spell)) refuse("resurrection.noSpell", { spells: Object.keys(SPELLS).join(", ") });
  if (!isCharacter(fallen)) refuse("request.gone");
  const obstacle = obstacleTo(fallen, spell, opening.overrule);
  if (obstacle) throw new Refusal(obstacle);
  const rite: Rite = {
    id: foundry.utils.randomID(),
    spell,
    casting: opening.casting,
    contributions: [],
    fallen: { actor: fallen.uuid, name: fallen.name },
    caster: { actor: caster?.uuid, name: caster ? nameOf(caster) : casterName?.trim() || t("resurrection.stranger") },
    ability: castingAbility(caster, game.messages.get(opening.casting ?? "")?.getAssociatedItem()) ?? "wis",
  };
  await saveRite(rite);
  const text = t("resurrection.begins", { caster: rite.caster.name, spell: spellName(spell), name: fallen.name });
  await riteCard.post({ rite: rite.id, text }, { summary: text });
  if (kindOf(rite) === "rapid") await askCaster(rite);
}

const openByHand = defineRequest<Opening>({
  name: "openRite",
  rule: "resurrection",
  run(opening, sender) {
    requireGM(sender);
    return begin(opening);
  },
});

export function openRite(
  fallen: Creature,
  { spell = "raise-dead", caster, overrule }: { spell?: string; caster?: Creature | string; overrule?: boolean } = {},
): Promise<void> {
  const who = typeof caster === "string" ? { casterName: caster } : { caster: caster?.uuid };
  return openByHand({ spell, fallen: fallen.uuid, overrule, ...who });
}

async function submit(button: HTMLElement, known: Partial<Opening> = {}): Promise<void> {
  const typed = (name: string): string => valueOf(fieldNear(button, ".hr-rite-opening", name));
  const [spell, fallen, casterName] = [typed("spell"), creatureAt(typed("fallen")), typed("casterName").trim()];
  const bar = fallen && isSpell(spell) && barTo(fallen, spell);
  if (bar && !(await confirm(t("resurrection.title"), `${bar} ${t("resurrection.openAnyway")}`))) return;
  const caster = casterName ? { casterName } : { caster: typed("caster") };
  await openByHand({ ...caster, ...known, spell, fallen: fallen?.uuid, overrule: !!bar });
}

function formView(spells: Spell[], target?: string): object {
  const fallen = deadCharacters().filter((actor) => !hasOpenRite(actor));
  return {
    fallen: fallen.map(({ uuid, name }) => ({ value: uuid, label: name, selected: uuid === target })),
    spells: spells.map((value) => ({ value, label: spellName(value) })),
  };
}

export const offerCard = new Card<Opening & { spell: Spell; text: string }>({
  kind: "riteOffer",
  rule: "resurrection",
  icon: "fa-ankh",
  template: "dying/rite-opening",
  view: ({ spell, fallen, text }) => ({ ...formView(GM_DECIDES[spell] ?? [spell], fallen), text }),
  actions: ({ caster, casting }) => ({ open: (button) => submit(button, { caster, casting }) }),
});

export function deskSection(): HTMLElement {
  const view = {
    ...formView(Object.keys(SPELLS).filter(isSpell)),
    casters: party()
      .filter((actor) => !isDead(actor))
      .sort((a, b) => Number(!castingAbility(a)) - Number(!castingAbility(b)))
      .map(({ uuid, name }) => ({ value: uuid, label: name })),
    byHand: true,
    rites: openRites().map(({ id, fallen, spell }) => ({ id, name: fallen.name, spell: spellName(spell) })),
  };
  return bindActions(formTemplate(view), {
    open: (button) => submit(button),
    show: (button) => new RiteWindow(dataOf(button, "rite")).open(),
  });
}

/** The 2024 Divine Intervention only casts a spell, which then speaks for itself. */
function spellOf({ item }: Activity): Spell | undefined {
  const { identifier } = item;
  if (identifier === "divine-intervention") return isFrom2024(item) ? undefined : identifier;
  return item.type === "spell" && isSpell(identifier) ? identifier : undefined;
}

/** A player's word is taken only for a spell that their own character has, on a card that is theirs. */
function checkedCasting({ caster: uuid, spell, casting }: Opening, sender: Sender): Pick<Opening, "casting"> {
  const caster = requireOwner(sender, creatureAt(uuid));
  const card = game.messages.get(String(casting));
  const isTheirs = card?.author === sender && card.getAssociatedActor() === caster;
  const hasSpell = caster.items.some((item) => item.identifier === spell);
  if (!hasSpell && !(isTheirs && card.getAssociatedItem()?.identifier === spell)) requireGM(sender);
  return { casting: isTheirs ? casting : undefined };
}

const reportCasting = defineRequest<Opening>({
  name: "castRaising",
  rule: "resurrection",
  async run(data, sender) {
    const { spell, caster, fallen } = data;
    const opening = { caster, fallen, ...checkedCasting(data, sender) };
    if (!isSpell(spell)) return;
    if (fallen && !GM_DECIDES[spell]) return begin({ ...opening, spell });
    const text = t("resurrection.offer", { caster: creatureAt(caster)?.name, spell: spellName(spell) });
    await offerCard.post({ ...opening, spell, text }, { summary: text, whisper: gmIds() });
  },
});

const deadTarget = (): Creature | undefined => targetedCreatures().filter(isCharacter).find(isDead);

/** Before the slot is spent. */
export function refuseVainCasting(activity: Activity): boolean {
  const [spell, fallen] = [spellOf(activity), deadTarget()];
  if (!spell || !fallen || GM_DECIDES[spell]) return true;
  const obstacle = game.users.activeGM ? obstacleTo(fallen, spell) : t("request.noGM");
  if (obstacle) notify("warn", obstacle);
  return !obstacle;
}

/** Returns false where the rite takes the place of the spell's own healing roll. */
export function openOnCasting(activity: Activity, _usage: object, { message }: { message?: Message5e }): boolean {
  const spell = spellOf(activity);
  if (!spell || !activity.actor || !game.users.activeGM) return true;
  const fallen = deadTarget();
  if (!fallen && (game.user.targets.size || !deadCharacters().length)) return true;
  const casting = message?.id ?? undefined;
  reportCasting({ spell, caster: activity.actor.uuid ?? "", fallen: fallen?.uuid, casting }).catch(showFailure);
  return !fallen || !!GM_DECIDES[spell];
}
