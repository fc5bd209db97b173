import { pendingApprovals } from "../core/cards/approval-card";
import { renderCard } from "../core/cards/card";
import { requireGM } from "../core/requests";
import { ruleName, type RuleId } from "../core/rules/rule";
import { dataOf, valueOf, type Actions } from "../foundry/actions";
import { changesTo, type HookName } from "../foundry/hooks";
import { templatePath } from "../foundry/templates";
import { stringKey } from "../foundry/text";
import { HouseWindow } from "../foundry/window";
import { pendingRollRequests, rollForRequest, answerWithTotal, withdrawRollRequest } from "../game/rolls/roll-requests";
import { deskSections } from "../game/ui/desk";
import { charactersOnDesk, partyView, setCell } from "./desk-party";
import { Handout } from "./handout";
import { RulePicker } from "./picker/picker";

const DOCUMENTS = ["Actor", "ActiveEffect", "ChatMessage", "Combat", "Item", "Scene", "Setting", "User"] as const;
const CHANGES: HookName[] = ["updateWorldTime", "userConnected", "canvasReady", ...changesTo(...DOCUMENTS)];
const FIXED_COLUMNS = 3;

interface Section {
  rule: RuleId;
  element: HTMLElement;
}

function sectionsOnDesk(): Section[] {
  const sections: Section[] = [];
  deskSections.emitEach((rule) => [
    (element, options) => (options?.isFirst ? sections.unshift({ rule, element }) : sections.push({ rule, element })),
  ]);
  return sections;
}

export class Desk extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-desk",
    position: { width: 920, top: 60 },
    window: { title: stringKey("desk.title"), icon: "fa-solid fa-chess-rook" },
  };

  static override PARTS = { desk: { template: templatePath("desk"), scrollable: [""] } };

  protected override readonly watched = CHANGES;

  #sections: Section[] = [];
  #tab: RuleId | undefined;
  readonly #editing = new Set<string>();

  override open(): Promise<void> {
    requireGM(game.user);
    return super.open();
  }

  protected view(): object {
    const party = partyView(this.#editing);
    const sections = sectionsOnDesk();
    const rules = [...new Set(sections.map(({ rule }) => rule))];
    const shown = rules.find((rule) => rule === this.#tab) ?? rules[0];
    const questions = pendingRollRequests();
    const decisions = pendingApprovals();
    this.#sections = sections;
    this.#tab = shown;
    return {
      ...party,
      span: party.columns.length + FIXED_COLUMNS,
      questions,
      verdicts: decisions.map(({ id }) => id),
      waiting: questions.length + decisions.length,
      tabs: rules.map((rule) => ({ rule, name: ruleName(rule), isShown: rule === shown })),
      empty: !sections.length && !party.hasCells,
    };
  }

  protected override controls(): Actions {
    const forRequest =
      (act: (...args: [ChatMessage.Implementation, HTMLElement, Event]) => unknown) =>
      (control: HTMLElement, event: Event) => {
        const message = game.messages.get(dataOf(control, "question"));
        return message && act(message, control, event);
      };
    return {
      setCell,
      editCharacter: (button) => {
        const id = dataOf(button, "actor");
        if (!this.#editing.delete(id)) this.#editing.add(id);
        return this.render();
      },
      showTab: (button) => {
        this.#tab = dataOf(button, "show");
        return this.render();
      },
      openSheet: (button) =>
        charactersOnDesk()
          .find(({ id }) => id === dataOf(button, "actor"))
          ?.sheet?.render(true),
      rollQuestion: forRequest((message, _control, event) => rollForRequest(message, event)),
      typeQuestion: forRequest((message, control) =>
        answerWithTotal(message, valueOf(control.parentElement?.querySelector("input") ?? null)),
      ),
      withdrawQuestion: forRequest((message) => withdrawRollRequest(message)),
      openPicker: () => new RulePicker().open(),
      openHandout: () => new Handout().open(),
    };
  }

  /** Cards and sections are added before the part is shown, so that Foundry keeps the scroll position and the focus. */
  protected override async _renderHTML(context: never, options: never): Promise<Record<string, HTMLElement>> {
    const parts = await super._renderHTML(context, options);
    for (const container of parts.desk?.querySelectorAll<HTMLElement>("[data-verdict]") ?? []) {
      const message = game.messages.get(dataOf(container, "verdict"));
      if (message) renderCard(message, container);
    }
    for (const container of parts.desk?.querySelectorAll<HTMLElement>(".hr-desk-section") ?? [])
      container.append(
        ...this.#sections.flatMap(({ rule, element }) => (rule === container.dataset.rule ? element : [])),
      );
    return parts;
  }
}
