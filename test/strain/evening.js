// A short evening under all four sets, which stops with as much as possible under way. Every free text holds markup.
import { attackFromCard, damageFromCard } from "../support/rolls.js";
import { ana, ben, dice, gm, NO_DIALOG, table } from "../support/table.js";
import { layCampaign } from "./campaign.js";
import { marked } from "./markup.js";
import { action } from "./screen.js";

const card = (kind) => `[data-card="${kind}"]`;
const itemOf = (seat, who, identifier) =>
  seat.actor(who).items.find((item) => item._source.system.identifier === identifier);
const hurt = (who, value) => gm.do(gm.actor(who).applyDamage([{ value, type: "fire" }]));

async function typeTotal(total) {
  await gm.fill(`${card("question")} input`, String(total));
  await gm.click(`${card("question")} ${action("type")}`);
}

async function downtime({ heroes: [ilsa, pim], foes: [goblin] }) {
  await gm.do(gm.api.startSession());
  await gm.do(gm.api.openMarket());
  await ana.do(ana.api.buyPotion(ana.actor(ilsa)));
  await ana.do(ana.api.openInspiration());
  await ana.fill('[data-draft="favour"]', marked("A wish"));
  await ana.click(action("favour"));
  await ana.do(ana.api.helpWithCheck(ana.actor(ilsa), ana.actor(pim), "ath"));
  await ana.do(ana.api.tastePotion(itemOf(ana, ilsa, "potion-of-vigour")));
  await ana.click(action("learn"), await ana.openSheet(itemOf(ana, ilsa, "spell-scroll")));
  await gm.do(gm.api.addPaperCharacter({ name: marked("Paper"), player: ben.id, hp: 9, ac: 9 }));

  await gm.do(gm.api.openBestiary(await gm.api.enterInBestiary(goblin.actor, { analyzed: true, level: 4 })));
  for (const note of ["commonName", "temperament", "tactics", "lore"])
    await gm.fill(`[data-field="${note}"]`, marked(note));

  for (const type of ["breather", "long"]) await ana.do(ana.actor(ilsa).initiateRest({ type, dialog: false }));
  await gm.do(gm.api.setDryGoing());
  await gm.do(gm.game.time.advance(24 * 3600));
}

async function fight({ heroes: [ilsa, pim], foes: [goblin, ogre, hexer] }) {
  await gm.do(gm.api.setMinions(goblin));
  await table.fight([ilsa, ogre, pim, goblin, hexer].map((token, index) => [token, 20 - index]));
  await ben.do(ben.api.fillSlot(ben.own(pim).combatant));
  await ben.target(ogre);
  await attackFromCard(ben, pim, marked("Scimitar"), [1, 1]);
  await ana.target(ogre);
  const { usage } = await attackFromCard(ana, ilsa, marked("Longsword"), [20, 20]);
  await damageFromCard(ana, usage, [4]);
  await ana.do(ana.api.readyAttacks(ana.actor(ilsa)));
  await ben.do(ben.api.rush(ben.own(pim).combatant));
  await gm.do(gm.activity(hexer, marked("Hold Person")).use({}, { ...NO_DIALOG }));
}

async function dying({ heroes: [ilsa, pim, oren, yara] }) {
  await hurt(pim, 34);
  await typeTotal(40);
  await ben.do(ben.actor(pim).rollDeathSave({}, { ...NO_DIALOG }));
  await typeTotal(5);
  await gm.do(gm.api.offerInjury(ilsa.actor));
  dice(6);
  await gm.click(`${card("injury")} ${action("roll")}`);
  for (const field of ["name", "text", "cure"])
    await gm.fill(`${card("injury")} [data-field="${field}"]`, marked(field));
  await gm.click(`${card("injury")} ${action("give")}`);

  await hurt(yara, 200);
  await gm.do(gm.api.openRite(yara.actor, { caster: marked("A hermit") }));
  await ana.fill('[data-field="how"]', marked("A prayer"));
  await ana.click(action("join"));
  await gm.fill('.hr-rite-window [data-field="name"]', marked("The innkeeper"));
  await gm.click(action("join"));
  await gm.click(action("ask"));
  await hurt(oren, 20);
}

export async function playEvening() {
  const campaign = await layCampaign([ben]);
  table.dice.strict = false;
  for (const part of [downtime, fight, dying]) await part(campaign);
  await gm.do(gm.api.saveHandout());
  return campaign;
}
