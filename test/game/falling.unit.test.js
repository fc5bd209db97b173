import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isUnconscious, nextFallStep as step, saveResult, NO_FALL } from "../../src/game/dying/state-machine.ts";

const HERO = { maxHP: 20, rollsSaves: true, mayStand: true, limits: { successes: 3, failures: 3 } };
const hit = (more) => ({ type: "damage", amount: 5, excess: 0, ...more });
const save = (result) => ({ type: "save", result });
const play = (events, body = HERO) => events.reduce((fall, event) => step(fall, event, body).fall, NO_FALL);

describe("the account of falling to 0", () => {
  test.each([
    ["a fall", [hit({ amount: 17, excess: 12 })], { phase: "dying", doorDC: 17, failures: 0 }],
    ["one short of massive damage", [hit({ excess: 19 })], { phase: "dying" }],
    ["massive damage", [hit({ excess: 20 })], { phase: "dead" }],
    ["a knock-out, however hard", [hit({ excess: 99, knockOut: true })], { phase: "stable", doorDC: 0 }],
    ["a critical hit at 0", [hit(), hit({ critical: true })], { phase: "dying", failures: 2, wounded: true }],
    ["a failure and a 1", [hit(), save("failure"), save("fumble")], { phase: "dead", wounded: false }],
    ["three successes", [hit(), ...Array(3).fill(save("success"))], { phase: "stable", successes: 0 }],
    ["a 20", [hit(), save("fumble"), save("critical")], NO_FALL],
    ["damage while stable", [hit(), { type: "stabilise" }, hit()], { phase: "dying", failures: 1, doorDC: 0 }],
    ["standing up too late", [hit(), save("success"), { type: "stand" }], { atDoor: false }],
  ])("%s", (_name, events, expected) => expect(play(events)).toMatchObject(expected));

  test("a natural 1 or 20 counts whatever the total", () => {
    const results = [saveResult(9, 9), saveResult(10, 6), saveResult(11, 1), saveResult(8, 20)];
    expect(results).toEqual(["failure", "success", "fumble", "critical"]);
  });

  test("a hit whose damage comes in parts leaves the same fall as all of it at once", () => {
    const part = fc.record({ amount: fc.integer({ min: 1, max: 12 }), critical: fc.boolean() });
    const earlier = fc.constantFrom([], [hit()], [hit(), save("failure")], [hit(), { type: "stabilise" }]);
    const compare = (events, knockOut, [first, ...riders]) => {
      const start = play(events);
      const felled = start.phase === "up";
      // She has 1 hit point before a fall.
      const whole = (amount, critical) => ({ amount, excess: amount - Number(felled), critical, knockOut });
      let { amount, critical } = first;
      let { fall } = step(start, hit(whole(amount, critical)), HERO);
      for (const rider of riders) {
        const turnsCritical = rider.critical && !critical;
        [amount, critical] = [amount + rider.amount, critical || rider.critical];
        fall = step(fall, { type: "sameHit", ...whole(amount, critical), felled, turnsCritical }, HERO).fall;
      }
      const atOnce = step(start, hit(whole(amount, critical)), HERO).fall;
      expect(fall).toMatchObject(atOnce.phase === "dead" ? { phase: "dead" } : atOnce);
    };
    const parts = fc.array(part, { minLength: 2, maxLength: 4 });
    fc.assert(fc.property(earlier, fc.boolean(), parts, compare), { seed: 7, numRuns: 500 });
  });

  test("holds together on any walk", () => {
    const count = fc.integer({ min: 0, max: 3 });
    const blow = { amount: fc.integer({ min: 1, max: 40 }), excess: fc.nat(22), critical: fc.boolean() };
    const event = fc.oneof(
      fc.record({ ...blow, knockOut: fc.boolean() }).map(hit),
      fc.constantFrom("critical", "success", "success", "failure", "failure", "fumble").map(save),
      fc.record({ successes: count, failures: count }).map((tally) => ({ type: "tally", tally })),
      fc
        .constantFrom("rise", "rise", "stabilise", "die", "reopen", "stand", "stand", "collapse")
        .map((type) => ({ type })),
    );
    const walk = (rollsSaves, mayStand, events) => {
      let [fall, wounds, stands] = [NO_FALL, 0, 0];
      for (const event of events) {
        const before = Object.freeze(fall);
        const { fall: after, news } = step(before, event, { ...HERO, rollsSaves, mayStand });
        fall = after;
        if (after.phase === "up" || after.phase === "dead") [wounds, stands] = [0, 0];
        wounds += news.includes("wounded");
        stands += news.includes("stood");
        const dying = after.phase === "dying";
        const claims = {
          upIsClean: after.phase !== "up" || JSON.stringify(after) === JSON.stringify(NO_FALL),
          tallyIsOpen: !dying || (after.successes < 3 && after.failures < 3),
          stableHasNoTally: after.phase !== "stable" || after.successes + after.failures === 0,
          onlySaversDie: !dying || rollsSaves,
          doorIsForTheDying: !(after.atDoor || after.doorDC) || (dying && mayStand),
          uprightIsAwake: !after.atDoor || !isUnconscious(after),
          oncePerFall: wounds <= 1 && stands <= 1,
          twoFailuresWound: !dying || after.failures < 2 || after.wounded,
          woundsOnlyTheLiving: !news.includes("wounded") || dying,
          deathIsTold: news.includes("died") === (before.phase !== "dead" && after.phase === "dead"),
          deadStayDead: before.phase !== "dead" || after === before || ["rise", "reopen"].includes(event.type),
          knockOutSpares: !(event.knockOut && before.phase === "up") || (after.knockedOut && after.phase === "stable"),
          knockedOutIsStable: !after.knockedOut || after.phase === "stable",
        };
        expect(Object.keys(claims).filter((name) => !claims[name])).toEqual([]);
      }
    };
    const events = fc.array(event, { maxLength: 40, size: "max" });
    fc.assert(fc.property(fc.boolean(), fc.boolean(), events, walk), { seed: 5, numRuns: 500 });
  });
});
