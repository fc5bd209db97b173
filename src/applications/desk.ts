// The GM's desk: what waits for the GM, how the party is, and what the active rules keep.
import { pendingApprovals } from "../core/cards/approval-card";
import { renderCard } from "../core/cards/card";
import { requireGM } from "../core/requests";
import { ruleName, type RuleId } from "../core/rules/rule";
import { dataOf, valueOf, type Actions } from "../foundry/actions";
import { changesTo, type HookName } from "../foundry/hooks";
import { templatePath } from "../foundry/templates";
import { stringKey } from "../foundry/text";
import { HouseWindow } from "../foundry/window";
import { pendingRollRequests, rollFor, typeFor, withdrawRollRequest } from "../game/rolls/roll-requests";
import { deskSections } from "../game/ui/desk";
import { charactersOnDesk, partyView, setCell } from "./desk-party";
import { Handout } from "./handout";
import { RulePicker } from "./picker/picker";

const DOCUMENTS = ["Actor", "ActiveEffect", "ChatMessage", "Combat", "Item", "Scene", "Setting", "User"] as const;
const CHANGES: HookName[] = ["updateWorldTime", "userConnected", "canvasReady", ...changesTo(...DOCUMENTS)];
/** The name, the hit points and the button that edits. */
const FIXED_COLUMNS = 3;

interface Section {
  rule: RuleId;
  element: HTMLElement;
}

function sectionsOnDesk(): Section[] {
  const sections: Section[] = [];
  deskSections.emitEach((rule) => [
    (element, placing) => (placing?.isFirst ? sections.unshift({ rule, element }) : sections.push({ rule, element })),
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
    const forQuestion =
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
      rollQuestion: forQuestion((message, _control, event) => rollFor(message, event)),
      typeQuestion: forQuestion((message, control) =>
        typeFor(message, valueOf(control.parentElement?.querySelector("input") ?? null)),
      ),
      withdrawQuestion: forQuestion((message) => withdrawRollRequest(message)),
      openPicker: () => new RulePicker().open(),
      openHandout: () => new Handout().open(),
    };
  }

  /** Cards and sections go in before the part is shown, so that Foundry keeps the scroll position and the focus. */
  protected override async _renderHTML(context: never, options: never): Promise<Record<string, HTMLElement>> {
    const parts = await super._renderHTML(context, options);
    for (const holder of parts.desk?.querySelectorAll<HTMLElement>("[data-verdict]") ?? []) {
      const message = game.messages.get(dataOf(holder, "verdict"));
      if (message) renderCard(message, holder);
    }
    for (const holder of parts.desk?.querySelectorAll<HTMLElement>(".hr-desk-section") ?? [])
      holder.append(...this.#sections.flatMap(({ rule, element }) => (rule === holder.dataset.rule ? element : [])));
    return parts;
  }
}
