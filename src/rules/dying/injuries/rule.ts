import type { Creature } from "../../../dnd5e/documents";
import { notify, refuse } from "../../../foundry/notify";
import { tableNames } from "../../../foundry/roll-tables";
import { t } from "../../../foundry/text";
import { defineRule } from "../../../rulebook/rule";
import { RollPurpose } from "../../../play/requests/ask";
import { fallSteps, savesAreSecret, type FallRecord } from "../../../play/falling";
import { nameOf } from "../../../play/creatures/names";
import { draftOf, isSettled, postDraft } from "./draft";
import { askAfterHealing } from "./healing";

const DC = 10;

const injurySave = new RollPurpose<string>({
  name: "injurySave",
  rule: "lingering-injuries",
  async answered(save, { total }, actor) {
    const draft = draftOf(save);
    if (total >= DC) await draft?.delete();
    else if (!draft) await postDraft(actor ?? refuse("request.gone"), save);
  },
  revisable: (save, { total }) => total < DC && !isSettled(save),
});

async function follow(actor: Creature, { id, news }: FallRecord): Promise<void> {
  if (news.includes("died") && game.user.isGM) await injurySave.withdraw((_save, uuid) => uuid === actor.uuid);
  if (!news.includes("wounded")) return;
  const [name, secret] = [nameOf(actor), savesAreSecret()];
  if (!game.user.isGM) return secret ? undefined : notify("warn", t("lingering-injuries.noGM", { name, dc: DC }));
  await injurySave.ask({
    who: actor,
    test: { kind: "save", ability: "con" },
    dc: DC,
    data: id,
    audience: secret || !actor.hasPlayerOwner ? "gm" : "all",
    prompt: t("lingering-injuries.prompt", { name }),
  });
}

export const lingeringInjuries = defineRule({
  id: "lingering-injuries",
  order: 170,
  sets: { realms: true },
  options: {
    table: {
      type: "text",
      initial: "",
      suggestions: () => ({ "": t("lingering-injuries.ownTable"), ...tableNames() }),
    },
  },
  start(on) {
    on(fallSteps.changed, follow);
    askAfterHealing(on);
  },
  release: () => injurySave.withdraw(),
});
