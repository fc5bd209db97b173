// What flanking and pressuring share: advantage from where a target stands, told on targeting it and on rolling.
import { isMelee } from "../../dnd5e/attacks";
import { selectedCreatures } from "../../dnd5e/creatures";
import { changesTo, type HookName } from "../../foundry/hooks";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { Moment, Source } from "../../rulebook/moment";
import type { On } from "../../rulebook/rule";
import type { RuleId } from "../../rulebook/rule";
import { beforeD20 } from "../../play/moments/d20";
import { nameOf } from "../../play/creatures/names";
import { targetedTokens, tokenOf, type Token5e } from "../../play/space";

/** Why an attack on the target has advantage, in words that any player may read; undefined if it has none. */
export type Reason = (target: Token5e, attacker: Token5e | undefined) => string | undefined;

/** Anything that can change who stands where, or who is able to fight. */
const CHANGES: HookName[] = [
  "targetToken",
  "controlToken",
  "canvasReady",
  "updateActor",
  ...changesTo("Token", "ActiveEffect", "Wall"),
];

/** With more targets than this, the user is aiming an area and not an attack. */
const MOST_TARGETS = 3;

const hintsTemplate = template("attacks/target-hints");

let shown: HTMLElement | undefined;
let due = false;

function drawHints(): void {
  due = false;
  shown?.remove();
  shown = undefined;
  const targets = targetedTokens();
  if (!targets.length || targets.length > MOST_TARGETS) return;
  const attacker = tokenOf(selectedCreatures()[0] ?? game.user.character);
  const hints: object[] = [];
  for (const target of targets) {
    const hint = (rule: RuleId, text: string): unknown => hints.push({ rule, target: nameOf(target), text });
    targetSeen.emitEach((rule) => [target, attacker, (text) => hint(rule, text)]);
  }
  if (hints.length) document.body.append((shown = hintsTemplate({ hints })));
}

/** Once for a whole batch of changes, and not at all for a user with no target. */
function refreshHints(): void {
  if (due || !game.ready || !(shown || game.user.targets.size)) return;
  due = true;
  queueMicrotask(drawHints);
}

const targetSeen = new Moment<[target: Token5e, attacker: Token5e | undefined, say: (text: string) => void]>(
  new Source(({ hook }) => hook(CHANGES, refreshHints)),
);

export function giveAdvantageFor(on: On, reasonFor: Reason, { meleeOnly = false } = {}): void {
  on(beforeD20, ({ kind, actor, activity, config, advantage, note }) => {
    const targets = kind === "attack" ? targetedTokens() : [];
    if (!targets.length) return;
    const attacker = tokenOf(actor);
    const holds = meleeOnly ? (attackMode?: string) => isMelee(activity, attackMode) : undefined;
    const reasons = targets.map((target) => ({ target: nameOf(target), reason: reasonFor(target, attacker) }));
    const found = reasons.filter(({ reason }) => reason);
    // One roll stands for every target, so it has advantage only if it would against each.
    if (found.length === targets.length) advantage([...new Set(found.map(({ reason }) => reason))].join("; "), holds);
    else if (holds?.(config.attackMode) ?? true) for (const each of found) note(t("position.oneOfSeveral", each));
  });
  on(targetSeen, (target, attacker, say) => {
    const reason = reasonFor(target, attacker);
    if (reason) say(t(meleeOnly ? "position.meleeHint" : "position.hint", { reason }));
  });
  on.stop(refreshHints);
  refreshHints();
}
