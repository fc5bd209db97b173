// Before and after a d20 test.
import { attackModesOf, isMelee } from "../../dnd5e/attacks";
import { raiseMinimum, type D20Roll, type ProcessConfig } from "../../dnd5e/rolls";
import { messageMode } from "../../foundry/messages";
import { t } from "../../foundry/text";
import { beforeD20, d20Confirmed, d20Rolled, type D20Kind, type D20Test, type RolledD20 } from "../../play/moments/d20";
import { targetedTokens } from "../../play/space";
import type { Given, Occasion, PendingRoll, Trigger } from "../vocabulary";
import { afterRoll, Sequels } from "./sequels";

const CHECKS: D20Kind[] = ["check", "skill", "tool"];
const SAVES: D20Kind[] = ["save", "concentration"];

const KINDS: Record<string, D20Kind[]> = {
  attack: ["attack"],
  check: CHECKS,
  save: SAVES,
  "death-save": ["death"],
  d20: ["attack", ...CHECKS, ...SAVES, "death"],
};

const givenBy = (name: string): Given[] =>
  name === "attack" ? ["test", "target", "attack", "item"] : ["test", "target"];

/** With no dialog, only its card tells: the system then takes the mode from the chat's own setting. */
const isPrivate = ({ roll, message: { rollMode } }: RolledD20): boolean =>
  !!roll.parent?.whisper.length || (!!rollMode && rollMode !== messageMode("public"));

const about = ({ actor, activity, kind, config }: D20Test | RolledD20): Occasion => ({
  actor,
  activity,
  item: activity?.item,
  test: { kind, config },
  targets: targetedTokens(),
});

/** One way in which a test can be made. A weapon that can be thrown has two, and its dialog decides between them. */
interface Way {
  attackMode: string | undefined;
  isChosen?(attackMode: string | undefined): boolean;
  minimum?: number;
}

/** The first is the one that the dialog starts with. */
function waysOf({ activity, config: { attackMode } }: D20Test): [Way, Way?] {
  const startsMelee = isMelee(activity, attackMode);
  const [other] = activity ? attackModesOf(activity, !startsMelee) : [];
  if (!other) return [{ attackMode }];
  return [
    { attackMode, isChosen: (mode) => isMelee(activity, mode) === startsMelee },
    { attackMode: other.value, isChosen: (mode) => isMelee(activity, mode) !== startsMelee },
  ];
}

const pendingD20 = (test: D20Test, way: Way, note?: Occasion["note"]): PendingRoll => ({
  add: (formula, reason) => test.bonus(formula, reason, way.isChosen),
  advantage: (reason) => test.advantage(reason, way.isChosen),
  disadvantage: (reason) => test.disadvantage(reason, way.isChosen),
  minimum(face, reason) {
    way.minimum = Math.max(way.minimum ?? 0, face);
    note?.(t("own.done.minimum", { face, reason }));
  },
});

function before(name: string, kinds: D20Kind[]): Trigger {
  return {
    id: `before-${name}`,
    gives: ["event", "card", "roll", "stoppable", ...givenBy(name), "d20"],
    listen(on, { fire }) {
      const ways = new WeakMap<ProcessConfig, Way[]>();
      const sequels = new Sequels();
      const chosen = (config: ProcessConfig, { options }: D20Roll): Way | undefined =>
        ways.get(config)?.find(({ isChosen }) => isChosen?.(options.attackMode ?? config.attackMode) ?? true);
      on(beforeD20, (test) => {
        if (!kinds.includes(test.kind)) return;
        const { kind, config, note, refuse } = test;
        const [first, other] = waysOf(test);
        ways.set(config, other ? [first, other] : [first]);
        // Nothing is waited for, as all that follows comes once the die has fallen.
        void fire({ ...about(test), note, refuse, roll: pendingD20(test, first, note), whenDone: sequels.for(first) });
        if (!other) return;
        void fire({
          ...about(test),
          isAlternative: true,
          test: { kind, config: { ...config, attackMode: other.attackMode } },
          roll: pendingD20(test, other),
          whenDone: sequels.for(other),
        });
      });
      on(d20Confirmed, (roll, config) => {
        const minimum = chosen(config, roll)?.minimum;
        if (minimum) raiseMinimum(roll, minimum);
      });
      on(d20Rolled, ({ config, roll, card }) => {
        const way = chosen(config, roll);
        if (way) sequels.run(way, card);
      });
    },
  };
}

function after(name: string, kinds: D20Kind[]): Trigger {
  return {
    id: `after-${name}`,
    gives: ["event", "card", "result", ...givenBy(name)],
    listen(on, { rule, fire }) {
      on(d20Rolled, (rolled) => {
        if (!kinds.includes(rolled.kind)) return undefined;
        const { roll, card } = rolled;
        return fire({ ...about(rolled), ...afterRoll(rule.id, card), result: roll, isSecret: isPrivate(rolled) });
      });
    },
  };
}

export const TEST_TRIGGERS = Object.entries(KINDS).flatMap(([name, kinds]) => [
  before(name, kinds),
  after(name, kinds),
]);
