// Builds the context for a rite's window and card. Only a GM sees DCs and, until the end, who succeeded.
import { describeTest } from "../../../dnd5e/d20-tests";
import { creatureAt } from "../../../dnd5e/documents";
import { signed, t } from "../../../foundry/text";
import { APPROACHES, approachName, testOf } from "./approaches";
import { chanceOf, shiftOf, SPELLS } from "./odds";
import { options } from "./options";
import {
  dcOfRite,
  hasPassed,
  kindOfRite,
  spellName,
  timesRaisedBefore,
  type Contribution,
  type Person,
  type Rite,
} from "./rite";

const portrayed = ({ actor, name }: Person): object => ({ name, img: creatureAt(actor)?.img });

export function endingOf(rite: Rite): string {
  const { name } = rite.fallen;
  if (!rite.ending) return "";
  if (!rite.ending.returned && kindOfRite(rite) === "rapid") return t("resurrection.rapidFailed", { name });
  if (!rite.ending.returned)
    return t(rite.ending.isFinal === false ? "resurrection.unanswered" : "resurrection.lost", { name });
  return SPELLS[rite.spell].full ? t("resurrection.returnsWhole", { name }) : t("resurrection.returnsWeak", { name });
}

export function contributionView(rite: Rite, contribution: Contribution): object {
  const { id, approach, how, check, total, roll } = contribution;
  const passed = game.user.isGM || rite.ending ? hasPassed(contribution) : undefined;
  const isHidden = game.messages.get(roll ?? "")?.isContentVisible === false;
  return {
    ...portrayed(contribution),
    id,
    how,
    approach: approachName(approach),
    icon: APPROACHES[approach]?.icon,
    test: check && describeTest(testOf(check)),
    dc: game.user.isGM ? check?.dc : undefined,
    rolled: total !== undefined,
    total: isHidden ? "?" : total,
    passed: passed === true,
    failed: passed === false,
  };
}

function ledgerOf(rite: Rite): object {
  const returns = timesRaisedBefore(rite);
  const dc = dcOfRite(rite);
  const { baseDC, perReturn } = options();
  const contributions = rite.contributions.map((contribution) => {
    const passed = hasPassed(contribution);
    const { name } = contribution;
    if (passed === undefined) return { label: t("resurrection.ledger.waiting", { name }), amount: "…" };
    const label = passed ? t("resurrection.ledger.passed", { name }) : t("resurrection.ledger.failed", { name });
    return { label, amount: signed(shiftOf(passed, options())), good: passed, bad: !passed };
  });
  const lines = [
    { label: t("resurrection.ledger.base"), amount: baseDC },
    { label: t("resurrection.ledger.returns", { returns }), amount: signed(returns * perReturn), bad: returns > 0 },
    ...contributions,
  ];
  const modifier =
    kindOfRite(rite) === "rapid" ? (creatureAt(rite.caster.actor)?.system.abilities[rite.ability]?.mod ?? 0) : 0;
  const total = rite.ending?.total;
  const against = total === undefined ? undefined : t("resurrection.against", { total, dc });
  return { lines, dc, against, chance: chanceOf(dc - modifier) };
}

export function storyOf(rite: Rite): object {
  const kind = kindOfRite(rite);
  return {
    fallen: portrayed(rite.fallen),
    caster: portrayed(rite.caster),
    spell: spellName(rite.spell),
    kind: t(`resurrection.kinds.${kind}`),
    contributions: rite.contributions.map((contribution) => contributionView(rite, contribution)),
    ledger: game.user.isGM && kind !== "guaranteed" ? ledgerOf(rite) : undefined,
    ending: endingOf(rite),
    state: !rite.ending ? "open" : rite.ending.returned ? "returned" : "lost",
  };
}
