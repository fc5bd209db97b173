// A test's dialog lets the roller throw a dagger, or make a check with another ability. A rule is tried for each such mode
// before the dialog, and the mode that is chosen there decides.
import { attackModesOf, isMelee } from "../../dnd5e/attacks";
import type { ProcessConfig } from "../../dnd5e/rolls";
import type { D20Test } from "../../game/events/d20";

export interface Mode {
  /** The roll's configuration in this mode. */
  config: ProcessConfig;
  /** Undefined for a test that has only one mode. */
  isChosen?(mode: string | undefined): boolean;
  /** The same object for every rule that is tried for this mode of this roll. */
  costKey: object;
}

const costKeys = new WeakMap<ProcessConfig, Map<string, object>>();

function costKeyFor(config: ProcessConfig, mode: string): object {
  const keys = costKeys.get(config) ?? new Map<string, object>();
  const key = keys.get(mode) ?? {};
  costKeys.set(config, keys.set(mode, key));
  return key;
}

/** The first is the one that the dialog starts with. The abilities are told apart only with `byAbility`. */
export function modesOf({ activity, config }: D20Test, byAbility: boolean): Mode[] {
  const started = { config, costKey: costKeyFor(config, "") };
  if (byAbility && (config.skill || config.tool)) {
    const others = Object.keys(CONFIG.DND5E.abilities).filter((ability) => ability !== config.ability);
    const modeFor = (ability: string): Mode => ({
      config: { ...config, ability },
      costKey: costKeyFor(config, ability),
      isChosen: (mode) => mode === ability,
    });
    return [{ ...started, isChosen: (mode) => !others.includes(mode ?? "") }, ...others.map(modeFor)];
  }
  const startsMelee = isMelee(activity, config.attackMode);
  const [other] = activity ? attackModesOf(activity, !startsMelee) : [];
  if (!other) return [started];
  return [
    { ...started, isChosen: (mode) => isMelee(activity, mode) === startsMelee },
    {
      config: { ...config, attackMode: other.value },
      costKey: costKeyFor(config, "other"),
      isChosen: (mode) => isMelee(activity, mode) !== startsMelee,
    },
  ];
}
