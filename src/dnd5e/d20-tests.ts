// Describes a d20 test as plain data, so that it can be stored on a card and rolled later.
import { read } from "../foundry/lookup";
import * as s from "../foundry/schema";
import { t } from "../foundry/text";
import type { Activity, Creature, Item5e, Message5e } from "./documents";
import { messageKindOf } from "./messages";
import { attackOn } from "./roll-cards";
import type { MessageConfig, ProcessConfig } from "./rolls";

/** Extra roll configuration for dnd5e, such as `{ advantage: true }`. */
const config = s.optional(s.record(s.anything()));
const ability = s.optional(s.string());

export const testSchema = s.either(
  s.object({ config, kind: s.oneOf("save", "check"), ability: s.string() }),
  s.object({ config, kind: s.oneOf("skill"), skill: s.string(), ability }),
  s.object({ config, kind: s.oneOf("tool"), tool: s.string(), ability }),
  // The dying rules cancel dnd5e's own count of a requested death save, and count the answer instead.
  s.object({ config, kind: s.oneOf("death") }),
  // A plain roll with no modifiers.
  s.object({ config, kind: s.oneOf("die"), formula: s.string() }),
);

export type Test = s.Infer<typeof testSchema>;

declare module "./documents" {
  interface SystemApi {
    documents: { Trait: { keyLabel(key: string, options: { trait: string }): string } };
  }
}

export const abilityLabel = (id: string): string => CONFIG.DND5E.abilities[id]?.label ?? id;
export const skillLabel = (id: string): string => CONFIG.DND5E.skills[id]?.label ?? id;
export const toolLabel = (id: string): string => dnd5e.documents.Trait.keyLabel(id, { trait: "tool" });

export function describeTest(test: Test): string {
  if (test.kind === "die") return test.formula;
  if (test.kind === "death") return t("falling.deathSave");
  if (test.kind === "skill" || test.kind === "tool") {
    const label = test.kind === "skill" ? skillLabel(test.skill) : toolLabel(test.tool);
    return test.ability ? t("ask.abilityWith", { ability: abilityLabel(test.ability), label }) : label;
  }
  return t(test.kind === "save" ? "ask.save" : "ask.check", { ability: abilityLabel(test.ability) });
}

export type TestResult = Roll & { total: number; parent?: Message5e };

const METHODS = {
  save: "rollSavingThrow",
  death: "rollDeathSave",
  check: "rollAbilityCheck",
  skill: "rollSkill",
  tool: "rollToolCheck",
} as const;

/** Rolls and posts a test. If `who` is just a name, it rolls a plain d20. Resolves to undefined if it is cancelled. */
export async function rollTest(
  who: Creature | string,
  test: Test,
  { dc, event, ...message }: { dc?: number; event?: Event } & MessageConfig = {},
): Promise<TestResult | undefined> {
  if (typeof who !== "string" && test.kind !== "die") {
    const { kind, config, ...subject } = test;
    return (
      await who[METHODS[kind]]({ ...subject, ...config, event, ...(dc !== undefined && { target: dc }) }, {}, message)
    )?.[0];
  }
  const { BasicRoll } = CONFIG.Dice as unknown as { BasicRoll: { build(...configs: object[]): Promise<TestResult[]> } };
  const speaker = typeof who === "string" ? { alias: who } : ChatMessage.getSpeaker({ actor: who as Actor.Stored });
  const rolls = [{ parts: [test.kind === "die" ? test.formula : "1d20"] }];
  return (
    await BasicRoll.build(
      { rolls, target: dc },
      { configure: false },
      { ...message, data: { ...message.data, speaker } },
    )
  )[0];
}

/** A test that dnd5e is rolling or has rolled, with its roll configuration. `kind` is "attack", "skill" and so on. */
export interface RolledTest {
  kind: string;
  config: Partial<ProcessConfig>;
}

/** Reads which test a message contains. dnd5e 5.3 stores that in flags, and 6 in the message's system data. */
export function readTestFromMessage(message: Message5e): RolledTest {
  const stored = (...paths: string[]): string | undefined =>
    paths.map((path) => read(message, path)).find((value) => typeof value === "string" && value) as string | undefined;
  const skill = stored("flags.dnd5e.roll.skillId", "system.skill");
  const tool = stored("flags.dnd5e.roll.toolId", "system.tool");
  const ability = stored("flags.dnd5e.roll.ability", "system.ability");
  // Another module may have merged an attack into the item's card.
  const kind = attackOn(message) ? "attack" : messageKindOf(message);
  return { kind: skill ? "skill" : tool ? "tool" : kind, config: { skill, tool, ability } };
}

export function abilityUsedFor({ system }: Creature, { config }: RolledTest, activity?: Activity): string {
  const usual = system.skills[config.skill ?? ""]?.ability ?? system.tools?.[config.tool ?? ""]?.ability;
  return config.ability ?? usual ?? String(read(activity, "ability") ?? "");
}

/** Half proficiency does not count. As in dnd5e, an attack is proficient unless its item says otherwise. */
export function isProficientIn(actor: Creature, test: RolledTest, item?: Item5e): boolean {
  const { skill, tool } = test.config;
  if (test.kind === "attack") return item?.type === "spell" || Number(read(item, "system.prof.multiplier") ?? 1) >= 1;
  if (test.kind === "save" || test.kind === "concentration")
    return Number(read(actor, `system.abilities.${abilityUsedFor(actor, test)}.proficient`)) >= 1;
  const known = [actor.system.skills[skill ?? ""], actor.system.tools?.[tool ?? ""]];
  return known.some((trained) => (trained?.prof.multiplier ?? 0) >= 1);
}
