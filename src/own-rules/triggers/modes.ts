// A test's dialog lets the user switch modes, such as throwing a dagger or using another ability. A rule is tested for
// each mode before the dialog, and the result for the chosen mode is used.
import { attackModesOf, isMelee } from "../../dnd5e/attacks";
import type { ProcessConfig } from "../../dnd5e/rolls";
import type { D20Test } from "../../game/events/d20";

export interface Mode {
  config: ProcessConfig;
  /** This is undefined if the test has only one mode. */
  isChosen?(mode: string | undefined): boolean;
  /** Every rule gets the same object for this mode of this roll. */
  costKey: object;
}

const costKeys = new WeakMap<ProcessConfig, Map<string, object>>();

function costKeyFor(config: ProcessConfig, mode: string): object {
  const keys = costKeys.get(config) ?? new Map<string, object>();
  const key = keys.get(mode) ?? {};
  costKeys.set(config, keys.set(mode, key));
  return key;
}

/** The dialog starts with the first mode. Abilities only count as modes with `byAbility`. */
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
