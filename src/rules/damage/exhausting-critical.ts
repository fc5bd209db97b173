import { attackBehind, hitsAnyTarget, isSettled } from "../../dnd5e/attack-cards";
import { attackRollOf } from "../../dnd5e/attacks";
import { isCharacter, type Creature, type Message5e } from "../../dnd5e/documents";
import { bodyOf, kindOf } from "../../dnd5e/messages";
import type { DialogConfig, ProcessConfig } from "../../dnd5e/rolls";
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { orUndo } from "../../foundry/undo";
import { confirm } from "../../foundry/window";
import { defineRule, ruleName } from "../../rulebook/rule";
import { cardDrawn } from "../../play/cards/card";
import { damageSteps } from "../../play/moments/damage-roll";
import { addExhaustion, exhaustionOf, exhaustionOwed, exhaustionWouldKill } from "../../play/creatures/exhaustion";
import { drawNotes } from "../../play/cards/notes";
import { defineRequest, requireOwner } from "../../play/requests/request";
import { isMerciful, madeCriticalFlag } from "./declarations";
import { offerOnOpenAttacks } from "./open-attacks";

const LEVELS = 2;

const isPlainHit = (attack: Message5e): boolean =>
  !madeCriticalFlag.get(attack) && !attackRollOf(attack)?.isCritical && hitsAnyTarget(attack);

/** The player character who may still make this attack critical. */
function attackerOf(attack: Message5e | undefined): Creature | undefined {
  if (!attack || kindOf(attack) !== "attack") return undefined;
  const actor = attack.getAssociatedActor();
  return isCharacter(actor) && isPlainHit(attack) && !isSettled(attack) ? actor : undefined;
}

const requestCritical = defineRequest<{ attack: string }>({
  rule: "exhausting-critical",
  name: "makeCritical",
  worksWithoutGM: true,
  async run({ attack: id }, sender) {
    const attack = game.messages.get(id);
    if (madeCriticalFlag.get(attack)) return;
    const actor = requireOwner(sender, attackerOf(attack) ?? refuse("exhausting-critical.notNow"));
    if (!attack) return;
    await madeCriticalFlag.set(attack, true);
    await orUndo(
      () => addExhaustion(actor, LEVELS),
      () => madeCriticalFlag.unset(attack),
    );
  },
});

/** Makes the hit on an attack's card critical, for two levels of exhaustion. Asks first if that would kill. */
export async function makeCritical(attack: Message5e): Promise<void> {
  const actor = attackerOf(attack);
  const warnings = actor?.isOwner && [
    exhaustionWouldKill(actor, LEVELS) &&
      t("exhausting-critical.wouldKill", {
        name: actor.name,
        levels: exhaustionOf(actor),
        owed: exhaustionOwed(actor),
      }),
    isMerciful(actor, attack) && t("exhausting-critical.wouldBeLethal"),
  ];
  const question = (warnings || []).filter(Boolean).join(" ");
  if (question && !(await confirm(ruleName("exhausting-critical"), `${question} ${t("exhausting-critical.sure")}`)))
    return;
  await requestCritical({ attack: attack?.id ?? "" });
}

export const exhaustingCritical = defineRule({
  id: "exhausting-critical",
  order: 70,
  sets: { coromor: true },
  start(on) {
    offerOnOpenAttacks(on, (attack, attacker, add) => {
      if (!isCharacter(attacker) || !isPlainHit(attack)) return;
      const [label, hint] = [t("exhausting-critical.button"), t("exhausting-critical.summary")];
      add({ action: "makeCritical", label, hint, run: () => makeCritical(attack) });
    });
    on(cardDrawn, (attack, card) => {
      if (madeCriticalFlag.get(attack))
        bodyOf(card).append(drawNotes([{ rule: "exhausting-critical", text: t("exhausting-critical.made") }]));
    });
    on.hook("dnd5e.preRollDamage", (config: ProcessConfig, dialog: DialogConfig) => {
      if (!madeCriticalFlag.get(attackBehind(config))) return;
      config.isCritical = true;
      dialog.options = { ...dialog.options, defaultButton: "critical" };
    });
    on(damageSteps.critical, ({ config, critical, note }) => {
      if (critical && madeCriticalFlag.get(attackBehind(config))) note(t("exhausting-critical.made"));
    });
  },
});
