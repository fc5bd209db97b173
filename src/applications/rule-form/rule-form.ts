import { requireGM } from "../../core/requests";
import { isOn } from "../../core/rules/rule";
import { readJSON } from "../../core/settings/json";
import { dataOf, isChecked, valueOf, type Actions } from "../../foundry/actions";
import { elementOf } from "../../foundry/detached";
import type { HookName } from "../../foundry/hooks";
import { read } from "../../foundry/lookup";
import { notify, Refusal, showFailure } from "../../foundry/notify";
import { openWindows } from "../../foundry/open-windows";
import { templatePath } from "../../foundry/templates";
import { stringKey, t } from "../../foundry/text";
import { clearOnceSent } from "../../foundry/unsaved-input";
import { HouseWindow } from "../../foundry/window";
import { withDeclarationsOf } from "../../own-rules/declarations";
import { DEFAULT_NEAR, type Condition } from "../../own-rules/format";
import { followHistory } from "../../own-rules/history";
import { findLinked, uuidKey, withoutMacros } from "../../own-rules/links";
import { DEFAULT_STATUS_ICON } from "../../own-rules/own-statuses";
import { readRule } from "../../own-rules/reader";
import { triggerIdsOf } from "../../own-rules/scope";
import { editRule, OWN_TOPIC } from "../../own-rules/storage";
import { triggers } from "../../own-rules/vocabulary";
import { SIMPLE_RECIPES } from "../../rules/recipes/simple";
import { RulePicker } from "../picker/picker";
import { draftOfRecipe, recipeString } from "../recipes/filling";
import { dropOutdatedRecipeText, numbersOf } from "./description";
import {
  addDeclaration,
  conditionOf,
  conditionsOf,
  conditionsPathOf,
  draftOf,
  listAt,
  newCondition,
  newEffect,
  rowOf,
  ruleFromDraft,
  setChoiceType,
  setHowOften,
  setNeedsAny,
  setTrigger,
  withComparison,
  type Draft,
  type Row,
} from "./draft";
import { editorView } from "./editor-view";
import { errorsOf, errorText, markErrors, type FormError } from "./errors";
import { filterOptions, insertValue } from "./lists";
import { droppedChoice, type Picked } from "./pickers";
import { readingView } from "./reading-view";
import { keepDraft, keptDraft, mayDiscard, resolveDuplicateId } from "./unsaved";

/** Parses a control's value according to its `data-as`. */
function entered(control: HTMLElement): unknown {
  const text = valueOf(control);
  switch (control.dataset.as) {
    case "boolean":
      return text === "true";
    case "switch":
      return isChecked(control);
    case "amount":
      return Number.isNumeric(text.trim() || NaN) ? Number(text) : text;
    case "optionalAmount":
      return Number.isNumeric(text.trim() || NaN) ? Number(text) : text.trim() || undefined;
    case "optional":
      return text.trim() || undefined;
    case "several":
      return [...(control as HTMLSelectElement).selectedOptions].flatMap(({ value }) => value || []);
    case "list":
      return text.split(/[,;\n]/).flatMap((part) => part.trim() || []);
    default:
      return text;
  }
}

const listOfSearch = (box: Element): HTMLSelectElement => box.nextElementSibling as HTMLSelectElement;

function search(box: HTMLInputElement): void {
  const first = filterOptions(listOfSearch(box), box.value);
  // Choosing a trigger changes the whole form, so that waits for Enter or a click.
  if (first && box.closest(".hr-adder")) first.selected = true;
}

function takeFirstMatch(event: Event): void {
  const box = event.target as HTMLInputElement;
  const first = filterOptions(listOfSearch(box), box.value);
  event.preventDefault();
  if (!first) return;
  first.selected = true;
  const button = box.closest(".hr-adder")?.querySelector("button");
  if (button) button.click();
  else listOfSearch(box).dispatchEvent(new Event("change", { bubbles: true }));
}

const FEATURED_RECIPE_COUNT = 8;

function galleryView(): object {
  const all = Object.entries(SIMPLE_RECIPES).map(([id, { icon }]) => ({
    id,
    icon,
    name: recipeString(id, "name"),
    text: recipeString(id, "text"),
  }));
  return { gallery: { common: all.slice(0, FEATURED_RECIPE_COUNT), more: all.slice(FEATURED_RECIPE_COUNT) } };
}

export class RuleForm extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-form",
    position: { width: 780, height: 720 },
    window: { title: stringKey("form.title"), icon: "fa-solid fa-pen-nib" },
  };

  static override PARTS = {
    editor: {
      template: templatePath("own-rules/editor"),
      templates: ["gallery", "condition-value", "options", "values", "amount", "settings", "declarations"].map((name) =>
        templatePath(`own-rules/${name}`),
      ),
      scrollable: [""],
    },
    reading: { template: templatePath("own-rules/reading"), scrollable: [""] },
    footer: { template: templatePath("own-rules/footer") },
  };

  /** Opens an own rule by its id, or a new one. Otherwise it opens the unsaved draft, or else the recipe gallery. */
  static async show(rule?: string | Draft): Promise<void> {
    requireGM(game.user);
    const open = openWindows(RuleForm)[0];
    const form = open ?? new RuleForm();
    const kept = open ? undefined : keptDraft();
    if (kept) form.#load(kept, { isUnsaved: true });
    await form.open();
    if (rule && rule !== form.#draft?.id && (await form.#mayLeave()))
      await form.#begin(typeof rule === "string" ? draftOf(rule) : rule);
  }

  protected override readonly watched: HookName[] = ["controlToken", "targetToken", "updateToken", "updateActor"];

  #draft: Draft | undefined;
  /** The draft as JSON when it last had no unsaved changes. */
  #clean: string | undefined;
  /** The rule's numbers when its text was last edited. */
  #numbers: string[] = [];
  #itemTried: string | undefined;
  /** A selector for the control that gets the focus after the next render. */
  #focus: string | undefined;

  get #unsaved(): Draft | undefined {
    return JSON.stringify(this.#draft) === this.#clean ? undefined : this.#draft;
  }

  protected view(): object {
    const draft = this.#draft;
    if (!draft) return galleryView();
    return withDeclarationsOf([draft], () => ({
      ...editorView(draft),
      reading: readingView(draft, this.#itemTried, this.#numbers),
    }));
  }

  get #errors(): FormError[] {
    const draft = this.#draft;
    return draft ? withDeclarationsOf([draft], () => errorsOf(draft)) : [];
  }

  protected override afterRender(): void {
    // Typing only re-renders the summary panel, so that the field being edited is never replaced.
    this.element.oninput = ({ target }) => {
      if ((target as Element).matches("input[data-as], textarea[data-as]")) this.#enter(target as HTMLElement);
      else if ((target as Element).matches(".hr-filter")) search(target as HTMLInputElement);
    };
    this.element.onkeydown = (event) => {
      if (event.key === "Enter" && elementOf(event)?.matches(".hr-filter")) takeFirstMatch(event);
    };
    this.element.ondragover = (event) => event.preventDefault();
    this.element.ondrop = (event) => void this.#drop(event).catch(showFailure);
    keepDraft(this.#unsaved);
    markErrors(this.element, this.#errors);
    if (this.#focus) this.element.querySelector<HTMLElement>(this.#focus)?.focus();
    this.#focus = undefined;
  }

  protected override _onClose(options: never): void {
    super._onClose(options);
    followHistory();
    keepDraft(this.#unsaved);
  }

  #showReading(): void {
    if (this.rendered) void this.render({ parts: ["reading"] });
  }

  /** A drop anywhere on a row goes to that row's picker. */
  async #drop(event: DragEvent): Promise<void> {
    const list = elementOf(event)?.closest(".hr-part, .hr-line")?.querySelector<HTMLSelectElement>("[data-picked]");
    if (!list) return;
    event.preventDefault();
    const { value, label } = await droppedChoice(list.dataset.picked as Picked, event);
    if (list.closest(".hr-items")) return this.#addItem(value);
    const option =
      [...list.options].find((each) => each.value === value) ??
      list.appendChild(list.ownerDocument.createElement("option"));
    Object.assign(option, { value, selected: true, text: option.text || label });
    this.#enter(list);
  }

  async #addItem(reference: string): Promise<void> {
    const add = (draft: Draft): unknown => (draft.items = [...new Set([...(draft.items ?? []), reference])]);
    if (reference) await this.#changeRows(add, ".hr-items select");
  }

  #changeRow(control: HTMLElement, change: (row: Row) => Row): void {
    const conditions = this.#draft ? conditionsOf(this.#draft) : [];
    const index = Number(dataOf(control, "condition"));
    const row = conditions[index] && rowOf(conditions[index]);
    if (row) conditions[index] = conditionOf(change(row));
  }

  #enter(control: HTMLElement): void {
    const draft = this.#draft;
    const { path, picked } = control.dataset;
    if (!draft) return;
    if (path?.startsWith("near.")) draft.near ??= { ...DEFAULT_NEAR };
    if (path) foundry.utils.setProperty(draft, path, entered(control));
    else this.#changeRow(control, (row) => ({ ...row, value: entered(control) }));
    if (path && picked && read(draft, uuidKey(path))) foundry.utils.setProperty(draft, uuidKey(path), undefined);
    if (path && picked === "Macro") {
      const { uuid, name = "" } = findLinked(picked, valueOf(control)) ?? {};

      foundry.utils.setProperty(draft, uuidKey(path), uuid);
      foundry.utils.setProperty(draft, path, name);
    }
    if (path === "text") this.#numbers = numbersOf(draft);
    dropOutdatedRecipeText(draft);
    for (const key of ["name", "text"] as const) {
      const field = this.element.querySelector<HTMLInputElement>(`[data-path="${key}"]`);
      if (field && field !== control) field.value = draft[key] ?? "";
    }
    // These choices decide which other fields there are.
    if (path && /^optional$|\.who$|^counters\.\d+\.per$/.test(path))
      void this.#changeRows(() => undefined, `[data-path="${path}"]`);
    else this.#showReading();
  }

  #load(draft: Draft | undefined, { isUnsaved = false } = {}): void {
    if (draft) dropOutdatedRecipeText(draft);
    this.#draft = draft;
    this.#clean = isUnsaved ? undefined : JSON.stringify(draft);
    this.#numbers = draft ? numbersOf(draft) : [];
    followHistory(draft?.id, draft?.id ? () => this.#showReading() : undefined);
  }

  #begin(draft: Draft | undefined, how?: { isUnsaved: boolean }): Promise<unknown> {
    this.#load(draft, how);
    this.#focus = draft ? '[data-path="name"]' : "[data-recipe]";
    return this.render();
  }

  async #mayLeave(): Promise<boolean> {
    return !this.#unsaved || mayDiscard(this.#unsaved);
  }

  /** Makes a change that adds or removes rows, and re-renders the form. */
  #changeRows(change: (draft: Draft) => unknown, focus?: string): Promise<unknown> {
    const draft = this.#draft;
    if (draft) {
      withDeclarationsOf([draft], () => change(draft));
      dropOutdatedRecipeText(draft);
    }
    this.#focus = focus;
    return this.render();
  }

  async #paste(): Promise<void> {
    const draft = await resolveDuplicateId(
      withoutMacros(readRule(readJSON(valueOf(this.element.querySelector(".hr-paste"))))),
    );
    if (draft) await this.#begin(draft, { isUnsaved: true });
  }

  async #save(): Promise<void> {
    if (!this.#draft) return;
    const [error] = this.#errors;
    if (error) {
      this.element.querySelector<HTMLElement>(error.at)?.focus();
      throw new Refusal(errorText(error));
    }
    const rule = ruleFromDraft(this.#draft);
    await editRule(rule);
    this.#clean = JSON.stringify(this.#draft);
    notify("info", t(isOn(rule.id) ? "form.saved" : "form.savedOff", { name: rule.name }));
    await this.close();
    for (const picker of openWindows(RulePicker)) await picker.turnTo(OWN_TOPIC);
  }

  protected override controls(): Actions {
    return {
      recipe: (button) => this.#begin(draftOfRecipe(dataOf(button, "recipe"))),
      blank: () => this.#begin({ name: "", when: "before-attack" }),
      textRule: () => this.#begin({ name: "" }),
      paste: () => this.#paste(),
      back: async () => (await this.#mayLeave()) && this.#begin(undefined),
      often: (select) => this.#changeRows((draft) => setHowOften(draft, valueOf(select)), '[data-hr-action="often"]'),
      addItem: (button) => this.#addItem(valueOf(button.previousElementSibling)),
      enter: (control) => control.matches("select, [type=checkbox]") && this.#enter(control),
      when: (select) => this.#changeRows((draft) => setTrigger(draft, 0, valueOf(select)), '[data-hr-action="when"]'),
      otherWhen: (control) => {
        const index = dataOf(control, "trigger");
        const id = control.matches("select") ? valueOf(control) : "";
        return this.#changeRows(
          (draft) => setTrigger(draft, Number(index), id),
          id ? `[data-trigger="${index}"] select` : '[data-hr-action="when"]',
        );
      },
      addTrigger: () => {
        const ids = this.#draft ? triggerIdsOf(this.#draft) : [];
        const next = ["falls", "takes-damage", ...triggers.keys()].find((id) => !ids.includes(id)) ?? "";
        return this.#changeRows(
          (draft) => setTrigger(draft, ids.length, next),
          `[data-trigger="${ids.length}"] select`,
        );
      },
      needsAny: (select) =>
        this.#changeRows((draft) => setNeedsAny(draft, valueOf(select) === "any"), '[data-hr-action="needsAny"]'),
      choiceType: (select) =>
        this.#changeRows((draft) => setChoiceType(draft, valueOf(select)), '[data-hr-action="choiceType"]'),
      declare: (button) => {
        const kind = dataOf(button, "list") === "counters" ? "counters" : "statuses";
        const input = button.previousElementSibling;
        const place = `[data-path="${kind}.${this.#draft?.[kind]?.length ?? 0}.name"]`;
        return clearOnceSent(input, () =>
          this.#changeRows((draft) => addDeclaration(draft, kind, valueOf(input)), place),
        );
      },
      browse: (button) => {
        const path = `statuses.${dataOf(button, "index")}.icon`;
        const callback = (file: string): unknown =>
          this.#changeRows((draft) => foundry.utils.setProperty(draft, path, file), `[data-path="${path}"]`);
        return new foundry.applications.apps.FilePicker.implementation({
          callback,
          type: "image",
          current: valueOf(button.previousElementSibling) || DEFAULT_STATUS_ICON,
        }).browse();
      },
      insertValue: (select) => {
        const input = select.previousElementSibling as HTMLInputElement;
        if (valueOf(select)) insertValue(input, valueOf(select));
        Object.assign(select, { value: "" });
        input.focus();
        this.#enter(input);
      },
      compare: (select) =>
        this.#changeRows(() => this.#changeRow(select, (row) => withComparison(row, valueOf(select)))),
      addCondition: (button) => {
        const chosen = valueOf(button.previousElementSibling);
        const place = `[data-condition="${this.#draft ? conditionsOf(this.#draft).length : 0}"] [data-as]`;
        return this.#changeRows(
          (draft) => listAt<Condition>(draft, conditionsPathOf(draft)).push(...newCondition(chosen)),
          place,
        );
      },
      addEffect: (button) => {
        const path = dataOf(button, "list");
        const index = this.#draft ? listAt(this.#draft, path).length : 0;
        const place = `[data-list="${path}"][data-index="${index}"] :is([data-as], button)`;
        return this.#changeRows(
          (draft) => listAt(draft, path).push(newEffect(valueOf(button.previousElementSibling))),
          place,
        );
      },
      remove: (button) => {
        const path = dataOf(button, "list");
        const adder = `.hr-adder[data-list="${path.startsWith("if") ? "if" : path}"] :is(select, input[type=text])`;
        return this.#changeRows((draft) => listAt(draft, path).splice(Number(dataOf(button, "index")), 1), adder);
      },
      tryWith: (select) => {
        this.#itemTried = valueOf(select);
        this.#showReading();
      },
      save: () => this.#save(),
    };
  }
}
