import { creaturesWith } from "../../../dnd5e/creatures";
import type { Creature } from "../../../dnd5e/documents";
import { originalOf } from "../../../dnd5e/shapes";
import { registerStatus } from "../../../dnd5e/statuses";
import { read } from "../../../foundry/lookup";
import { iconPath } from "../../../foundry/module";
import { notify, refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { Consequence } from "../../../play/consequences/consequence";
import { exhaustionWouldKill } from "../../../play/creatures/exhaustion";
import { newsOf } from "../../../play/creatures/names";
import { AT_DEATHS_DOOR, fallFlag, fallOf, fallSteps, fallTerms, isAbout } from "../../../play/falling";
import { keepUprightIn, recordOf, stepIn, type FallRecord } from "../../../play/falling";
import { sheetBar } from "../../../play/interface/sheet-bar";
import { undone } from "../../../play/consequences/undo";
import { RollPurpose, withdrawQuestion } from "../../../play/requests/ask";
import { defineRule, type Rule } from "../../../rulebook/rule";
import { collectDebts, forgiveDebts, oweIn } from "./debt";
import { options, OPTIONS, RULE } from "./options";
import { aid, requireNoticing, tellOfStand } from "./stabilising";

const LEAST_HALVED_DC = 10;

const dcFor = (damage: number): number =>
  options().dc === "half" ? Math.max(LEAST_HALVED_DC, Math.floor(damage / 2)) : damage;

/** Without `damage`, it was the DC. */
const saveSchema = s.object({ dc: s.number(), damage: s.optional(s.number()) });

const isOpen = ({ dc, damage = dc }: s.Infer<typeof saveSchema>, actor: Creature | undefined): actor is Creature =>
  !!actor && fallOf(actor).doorDC === damage;

const doorSave = new RollPurpose({
  name: "deathsDoor",
  rule: RULE,
  schema: saveSchema,
  answered(save, { total }, actor, consequence) {
    if (!isOpen(save, actor)) refuse("ask.closed");
    if (total < save.dc) return;
    tellOfStand(consequence, actor);
    stepIn(consequence, actor, { type: "stand" });
    keepUprightIn(consequence, actor);
    oweIn(consequence, actor);
  },
  revisable: (save, _answer, actor) => isOpen(save, actor),
});

function offer(consequence: Consequence, actor: Creature, { fall, blow, news }: FallRecord): void {
  const damage = fall.doorDC;
  const { levels } = options();
  const { name, whisper } = newsOf(actor);
  const dc = dcFor(damage);
  if (!game.user.isGM) return notify("warn", t("deaths-door.noGM", { name, dc }));
  const lines = [t("deaths-door.prompt", { name })];
  if (levels) lines.push(t("deaths-door.costs", { levels }));
  if (levels && exhaustionWouldKill(actor, levels)) lines.push(t("deaths-door.deadly"));
  const question = {
    who: originalOf(actor),
    test: { kind: "save", ability: "con" },
    prompt: lines.join(" "),
    audience: whisper.length ? "gm" : "all",
    dc,
    data: { dc, damage },
  } as const;
  // The question tells of the fall, unless the GM needs a card on which to correct the damage.
  doorSave.askIn(consequence, question, { tells: news.includes("fell") && !blow?.isGuess });
}

function follow(actor: Creature, record: FallRecord, consequence: Consequence): void {
  const { fall, news, cause, formerly } = record;
  if (news.includes("fell") && fall.doorDC) return offer(consequence, actor, record);
  if (!game.user.isGM) return;
  const isAsked = doorSave.waiting(isAbout(actor, record)).length > 0;
  const isOutdated = cause === "correct" || (actor.isToken && !!formerly);
  if (!fall.doorDC || isOutdated) doorSave.withdrawIn(consequence, isAbout(actor, record));
  if (fall.doorDC && isOutdated && isAsked) offer(consequence, actor, record);
  if (!fall.atDoor) aid.withdrawIn(consequence, (data) => isAbout(actor, record)(data, data.patient));
}

export const deathsDoor: Rule<typeof OPTIONS> = defineRule({
  id: RULE,
  order: 180,
  sets: { coromor: true },
  options: OPTIONS,
  appliesTo: "players",
  words: ({ dc, levels, lands, noticeDC }) => ({
    against: t(`deaths-door.words.against.${dc}`),
    price: levels ? t("deaths-door.words.price", { levels }) : "",
    landing: levels ? t(`deaths-door.words.landing.${lands}`, { levels }) : "",
    outside: levels && lands === "afterFight" ? t("deaths-door.words.outside") : "",
    noticing: noticeDC ? t("deaths-door.words.noticing", { dc: noticeDC }) : "",
  }),
  init() {
    registerStatus(AT_DEATHS_DOOR, { name: "deaths-door.status", img: iconPath("deaths-door"), hud: false });
  },
  start(on) {
    // Among the players' creatures it is for their characters, and not their companions.
    const isForCharacters = (): boolean => read(deathsDoor.options, "appliesTo") === "players";
    on(fallTerms, (actor, terms) => (terms.mayStand = actor.type === "character" || !isForCharacters()));
    on(fallSteps.planned, follow);
    on(undone, ({ card, record }) => record.ownsCard && doorSave.waiting().includes(card) && withdrawQuestion(card));
    on(sheetBar, (actor, add) => {
      const words = { label: t("deaths-door.status"), hint: t("deaths-door.hint") };
      if (fallOf(actor).atDoor) add({ id: "deaths-door", icon: "fa-door-open", place: "first", ...words });
    });
    requireNoticing(on);
    collectDebts(on);
  },
  async release() {
    await doorSave.withdraw();
    await aid.withdraw();
    for (const actor of creaturesWith(fallFlag)) {
      const fall = recordOf(actor)?.fall;
      const collapse = new Consequence(RULE);
      if (fall?.atDoor || fall?.doorDC) stepIn(collapse, actor, { type: "collapse" });
      await collapse.enactUntold();
    }
    await forgiveDebts();
  },
});
