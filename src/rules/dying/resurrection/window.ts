import { party } from "../../../dnd5e/creatures";
import { creatureAt, type Message5e } from "../../../dnd5e/documents";
import { abilityLabel, rollTest } from "../../../dnd5e/d20-tests";
import { type Actions, dataOf, fieldNear, valueOf } from "../../../foundry/actions";
import { changesTo, type HookName } from "../../../foundry/hooks";
import { confirm } from "../../../foundry/open-windows";
import { templatePath } from "../../../foundry/templates";
import { stringKey, t } from "../../../foundry/text";
import { clearOnceSent } from "../../../foundry/unsaved-input";
import { HouseWindow } from "../../../foundry/window";
import { answerWithTotal, readTotal, rollForRequest } from "../../../game/rolls/roll-requests";
import { allTraits, APPROACHES, approachName, skillOrToolLabel } from "./approaches";
import {
  contribute,
  contributionRoll,
  isInRite,
  leaveRite,
  MAX_CONTRIBUTION_LENGTH,
  MAX_DC,
  setCheck,
} from "./contributions";
import { requestCancelRite, casterRoll, finishRite, requireAllRolled } from "./ending";
import { options } from "./options";
import { type Contribution, findRite, isDead, kindOfRite, participantOf, requireOpenRite, type Rite } from "./rite";
import { contributionView, storyOf } from "./story";
import { suggestionFor } from "./suggestion";

const DEFAULT_DC = 15;

const choices = (ids: string[], label: (id: string) => string, chosen?: string): object[] =>
  ids.map((value) => ({ value, label: label(value), selected: value === chosen }));

const requestCardFor = (id: string): Message5e | undefined =>
  contributionRoll.waiting((place) => place.id === id)[0] ?? casterRoll.waiting((rite) => rite === id)[0];

const mayRollFor = (uuid: string | undefined): boolean => game.user.isGM || !!creatureAt(uuid)?.isOwner;

function checkForm(rite: Rite, contribution: Contribution): object {
  const { traits, ability } = suggestionFor(rite, contribution);
  const { check } = contribution;
  const others = allTraits().filter((trait) => !traits.includes(trait));
  return {
    suggested: choices(traits, skillOrToolLabel, check?.trait ?? traits[0]),
    others: choices(others, skillOrToolLabel, check?.trait),
    abilities: choices(Object.keys(CONFIG.DND5E.abilities), abilityLabel, check?.ability ?? ability),
    dc: check?.dc ?? DEFAULT_DC,
    max: MAX_DC,
  };
}

function seatOf(rite: Rite, contribution: Contribution): object {
  const { isGM } = game.user;
  const isAsked = !!requestCardFor(contribution.id);
  const isOwn = mayRollFor(contribution.actor);
  return {
    ...contributionView(rite, contribution),
    form: isGM && !isAsked && contribution.total === undefined ? checkForm(rite, contribution) : undefined,
    mayRoll: isAsked && isOwn,
    mayLeave: !rite.ending && (isGM || (isOwn && !contribution.check)),
  };
}

function joinForm(rite: Rite): object | undefined {
  const free = party().filter((actor) => actor.isOwner && !isDead(actor) && !isInRite(rite, participantOf(actor)));
  if (!free.length && !game.user.isGM) return undefined;
  return {
    actors: free.map(({ uuid, name }) => ({ value: uuid, label: name })),
    approaches: choices(Object.keys(APPROACHES), approachName),
    maxLength: MAX_CONTRIBUTION_LENGTH,
  };
}

export class RiteWindow extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["hr-rite-window"],
    window: { title: stringKey("resurrection.title"), icon: "fa-solid fa-ankh" },
    position: { width: 720 },
  };

  static override PARTS = { rite: { template: templatePath("dying/rite"), scrollable: [""] } };

  protected override readonly watched: HookName[] = ["updateActor", ...changesTo("ChatMessage")];

  constructor(readonly rite: string) {
    super({ id: `house-rules-rite-${rite}` });
  }

  protected view(): object {
    const rite = findRite(this.rite);
    if (!rite) return {};
    const kind = kindOfRite(rite);
    const open = !rite.ending;
    const vacant = kind === "communal" && open ? Math.max(0, options().contributors - rite.contributions.length) : 0;
    const isAsked = !!requestCardFor(rite.id);
    return {
      ...storyOf(rite),
      id: rite.id,
      open,
      [kind]: true,
      isGM: game.user.isGM,
      seats: rite.contributions.map((contribution) => seatOf(rite, contribution)),
      vacant: Array.from({ length: vacant }, (_, index) => ({ form: index ? undefined : joinForm(rite) })),
      casterRolls: isAsked && mayRollFor(rite.caster.actor),
      mayAskCaster: kind === "rapid" && !isAsked,
    };
  }

  protected override controls(): Actions {
    const { rite } = this;
    const typed = (control: HTMLElement, name: string): string => valueOf(fieldNear(control, "[data-place]", name));
    const withRequestCard = (control: HTMLElement, answer: (card: Message5e) => unknown): unknown => {
      const card = requestCardFor(dataOf(control, "place"));
      return card && answer(card);
    };
    return {
      join: (button) => {
        const name = typed(button, "name").trim();
        const who = name ? { name } : { actor: typed(button, "actor") };
        const contribution = { rite, approach: typed(button, "approach"), how: typed(button, "how"), ...who };
        return clearOnceSent(button.closest("[data-place]"), () => contribute(contribution));
      },
      leave: (button) => leaveRite({ rite, id: dataOf(button, "place") }),
      ask: (button) =>
        setCheck({
          rite,
          id: dataOf(button, "place"),
          dc: Number(typed(button, "dc")),
          trait: typed(button, "trait"),
          ability: typed(button, "ability"),
        }),
      roll: (button, event) => withRequestCard(button, (card) => rollForRequest(card, event)),
      type: (button) => withRequestCard(button, (card) => answerWithTotal(card, typed(button, "total"))),
      rollFate: async () => {
        requireAllRolled(requireOpenRite(rite));
        const roll = await rollTest(game.user.name, { kind: "die", formula: "1d20" }, { create: false });
        if (roll) await finishRite({ rite, face: roll.total });
      },
      typeFate: (button) => finishRite({ rite, face: readTotal(typed(button, "face")) }),
      finish: () => finishRite({ rite }),
      callOff: async () =>
        (await confirm(t("resurrection.callOff"), t("resurrection.callOffSure"))) && requestCancelRite(rite),
    };
  }
}
