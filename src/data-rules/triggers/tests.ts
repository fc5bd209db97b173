// Before and after a d20 test.
import { raiseMinimum, type MessageConfig, type ProcessConfig } from "../../dnd5e/rolls";
import { messageMode } from "../../foundry/messages";
import { t } from "../../foundry/text";
import { beforeD20, d20Confirmed, d20Rolled, type D20Kind, type D20Test, type RolledD20 } from "../../play/moments/d20";
import { targetedTokens } from "../../play/space";
import type { Given, Occasion, Trigger } from "../vocabulary";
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

const isPrivate = ({ rollMode }: MessageConfig): boolean => !!rollMode && rollMode !== messageMode("public");

const about = ({ actor, activity, kind, config }: D20Test | RolledD20): Occasion => ({
  actor,
  activity,
  item: activity?.item,
  test: { kind, config },
  targets: targetedTokens(),
});

function before(name: string, kinds: D20Kind[]): Trigger {
  return {
    id: `before-${name}`,
    gives: ["event", "card", "roll", "stoppable", ...givenBy(name), "d20"],
    listen(on, { fire }) {
      const minimums = new WeakMap<ProcessConfig, number>();
      const sequels = new Sequels();
      on(beforeD20, (test) => {
        if (!kinds.includes(test.kind)) return undefined;
        const { config, note, refuse, advantage, disadvantage, bonus } = test;
        const minimum = (face: number, reason: string): void => {
          minimums.set(config, face);
          note(t("own.done.minimum", { face, reason }));
        };
        const roll = { advantage, disadvantage, minimum, add: bonus };
        return fire({ ...about(test), roll, note, refuse, whenDone: sequels.for(config) });
      });
      on(d20Confirmed, (roll, config) => {
        if (minimums.has(config)) raiseMinimum(roll, minimums.get(config) ?? 0);
      });
      on(d20Rolled, ({ config, card }) => sequels.run(config, card));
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
        const { roll, card, message } = rolled;
        return fire({ ...about(rolled), ...afterRoll(rule.id, card), result: roll, isSecret: isPrivate(message) });
      });
    },
  };
}

export const TEST_TRIGGERS = Object.entries(KINDS).flatMap(([name, kinds]) => [
  before(name, kinds),
  after(name, kinds),
]);
