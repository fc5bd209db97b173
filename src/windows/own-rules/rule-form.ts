// "Write a rule": a gallery of recipes, and then a form of lists and plain fields.
import type { Condition } from "../../data-rules/format";
import { askForHistory } from "../../data-rules/history";
import { OWN_TOPIC, ownRuleData, saveRule } from "../../data-rules/own-rules";
import { readRule } from "../../data-rules/reader";
import { dataOf, isChecked, valueOf, type Actions } from "../../foundry/actions";
import type { HookName } from "../../foundry/hooks";
import { read } from "../../foundry/lookup";
import { notify, Refusal } from "../../foundry/notify";
import { templatePath } from "../../foundry/templates";
import { stringKey, t } from "../../foundry/text";
import { HouseWindow, openWindows } from "../../foundry/window";
import { requireGM } from "../../play/requests/request";
import { readJSON } from "../../rulebook/file";
import { AUDIENCES } from "../../rulebook/rule";
import { readConfiguration } from "../../rulebook/storage";
import { RulePicker } from "../picker/picker";
import {
  conditionOf,
  finished,
  listAt,
  newCondition,
  newEffect,
  rowOf,
  withComparison,
  type Draft,
  type Row,
} from "./draft";
import { editorView, faultsOf } from "./editor-view";
import { readingView } from "./reading-view";
import { COMMONEST, recipeName, recipes, recipeText } from "./recipes";

/** A control's value, by its `data-as`. */
function entered(control: HTMLElement): unknown {
  const text = valueOf(control);
  switch (control.dataset.as) {
    case "boolean":
      return text === "true";
    case "switch":
      return isChecked(control);
    case "number":
      return text === "" ? "" : Number(text);
    case "several":
      return [...(control as HTMLSelectElement).selectedOptions].map(({ value }) => value);
    case "list":
      return text.split(/[,;\n]/).flatMap((part) => part.trim() || []);
    default:
      return text;
  }
}

function galleryView(): object {
  const all = Object.entries(recipes()).map(([id, { icon }]) => ({
    id,
    icon,
    name: recipeName(id),
    text: recipeText(id),
  }));
  return { gallery: { common: all.slice(0, COMMONEST), more: all.slice(COMMONEST) } };
}

export class RuleForm extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-form",
    position: { width: 680, height: 720 },
    window: { title: stringKey("form.title"), icon: "fa-solid fa-pen-nib" },
  };

  static override PARTS = {
    editor: {
      template: templatePath("own-rules/editor"),
      templates: ["gallery", "field"].map((name) => templatePath(`own-rules/${name}`)),
      scrollable: [""],
    },
    reading: { template: templatePath("own-rules/reading"), scrollable: [""] },
    footer: { template: templatePath("own-rules/footer") },
  };

  /** Opens one of the table's rules or, with no id, the gallery. A rule that is half written stays. */
  static async show(id?: string): Promise<void> {
    requireGM(game.user);
    const form = openWindows(RuleForm)[0] ?? new RuleForm();
    if (id) {
      const stored = readRule(ownRuleData(id));
      // The picker may have changed whom it is for, and saving drops that override.
      const chosen = read(readConfiguration().rules[id], "options.appliesTo");
      form.#draft = { ...stored, for: AUDIENCES.find((audience) => audience === chosen) ?? stored.for };
      askForHistory(id, () => form.#showReading());
    }
    await form.open();
  }

  protected override readonly watched: HookName[] = ["controlToken", "targetToken", "updateToken", "updateActor"];

  #draft: Draft | undefined;
  #itemTried: string | undefined;
  /** The control that gets the keyboard after the next render. */
  #focus: string | undefined;

  protected view(): object {
    const draft = this.#draft;
    return draft ? { ...editorView(draft), reading: readingView(draft, this.#itemTried) } : galleryView();
  }

  protected override drawn(): void {
    // Only the reading follows the typing, so that no field is drawn again under the user's hands.
    this.element.oninput = ({ target }) => {
      if ((target as Element).matches("input[data-as], textarea[data-as]")) this.#enter(target as HTMLElement);
    };
    if (this.#focus) this.element.querySelector<HTMLElement>(this.#focus)?.focus();
    this.#focus = undefined;
  }

  #showReading(): void {
    if (this.rendered) void this.render({ parts: ["reading"] });
  }

  #changeRow(control: HTMLElement, change: (row: Row) => Row): void {
    const conditions = this.#draft?.if ?? [];
    const index = Number(dataOf(control, "condition"));
    const row = conditions[index] && rowOf(conditions[index]);
    if (row) conditions[index] = conditionOf(change(row));
  }

  #enter(control: HTMLElement): void {
    const { path } = control.dataset;
    if (path) foundry.utils.setProperty(this.#draft ?? {}, path, entered(control));
    else this.#changeRow(control, (row) => ({ ...row, value: entered(control) }));
    this.#showReading();
  }

  #begin(draft: Draft | undefined): Promise<unknown> {
    this.#draft = draft;
    this.#focus = draft ? '[data-path="name"]' : "[data-recipe]";
    return this.render();
  }

  /** Changes which rows there are. */
  #reshape(change: (draft: Draft) => unknown, focus?: string): Promise<unknown> {
    if (this.#draft) change(this.#draft);
    this.#focus = focus;
    return this.render();
  }

  async #save(): Promise<void> {
    if (!this.#draft) return;
    const [fault] = faultsOf(this.#draft);
    if (fault) throw new Refusal(fault);
    const rule = finished(this.#draft);
    await saveRule(rule);
    notify("info", t("form.saved", { name: rule.name }));
    await this.close();
    for (const picker of openWindows(RulePicker)) picker.turnTo(OWN_TOPIC);
  }

  protected override controls(): Actions {
    return {
      recipe: (button) => {
        const id = dataOf(button, "recipe");
        const { icon: _icon, ...recipe } = recipes()[id] ?? {};
        return this.#begin({ ...recipe, name: recipeName(id), text: recipeText(id) });
      },
      blank: () => this.#begin({ name: "", when: "before-attack" }),
      textRule: () => this.#begin({ name: "" }),
      paste: () => this.#begin(readRule(readJSON(valueOf(this.element.querySelector(".hr-paste"))))),
      back: () => this.#begin(undefined),
      enter: (control) => control.matches("select, [type=checkbox]") && this.#enter(control),
      when: (select) =>
        this.#reshape((draft) => (draft.when = valueOf(select) || undefined), '[data-hr-action="when"]'),
      compare: (select) => {
        this.#changeRow(select, (row) => withComparison(row, valueOf(select)));
        return this.render();
      },
      addCondition: (button) => {
        const chosen = valueOf(button.previousElementSibling);
        const place = `[data-condition="${this.#draft?.if?.length ?? 0}"] [data-as]`;
        return this.#reshape((draft) => listAt<Condition>(draft, "if").push(...newCondition(chosen)), place);
      },
      addEffect: (button) => {
        const path = dataOf(button, "list");
        const index = this.#draft ? listAt(this.#draft, path).length : 0;
        const place = `[data-list="${path}"][data-index="${index}"] :is([data-as], button)`;
        return this.#reshape(
          (draft) => listAt(draft, path).push(newEffect(valueOf(button.previousElementSibling))),
          place,
        );
      },
      remove: (button) => {
        const path = dataOf(button, "list");
        const adder = `.hr-adder[data-list="${path}"] select`;
        return this.#reshape((draft) => listAt(draft, path).splice(Number(dataOf(button, "index")), 1), adder);
      },
      tryWith: (select) => {
        this.#itemTried = valueOf(select);
        this.#showReading();
      },
      save: () => this.#save(),
    };
  }
}
