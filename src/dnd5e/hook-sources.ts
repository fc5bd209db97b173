// Nothing shows that a hook exists until it fires. The nearest sign is the system's method that fires it.

const ACTOR = "CONFIG.Actor.documentClass.prototype";
const ACTIVITY = "CONFIG.DND5E.activityTypes.attack.documentClass.prototype";

const SOURCES: [RegExp, string][] = [
  [/UseActivity|ActivityConsumption|UsageMessage/, `${ACTIVITY}.use`],
  [/RollAttack/i, `${ACTIVITY}.rollAttack`],
  [/RollDamage|DamageRoll/i, `${ACTIVITY}.rollDamage`],
  [/CalculateDamage/, `${ACTOR}.calculateDamage`],
  [/ApplyDamage|damageActor/i, `${ACTOR}.applyDamage`],
  [/DeathSave/, `${ACTOR}.rollDeathSave`],
  [/HitDie/, `${ACTOR}.rollHitDie`],
  [/rollSkill/, `${ACTOR}.rollSkill`],
  [/Rest(Completed)?$/i, `${ACTOR}.initiateRest`],
];

/** What must exist for one of the system's hooks to fire, as a path from the global scope. */
export const sourceOfHook = (name: string): string | undefined =>
  name.startsWith("dnd5e.") ? SOURCES.find(([pattern]) => pattern.test(name))?.[1] : undefined;
