// Schemas for stored data. Each is built from `foundry.data.fields`, and its TypeScript type is inferred from it.

export interface DataField {
  validate(value: unknown, options: object): unknown;
}

type FieldClasses = Record<`${FieldKind}Field`, new (...args: unknown[]) => DataField>;
type FieldKind = "Array" | "Boolean" | "Data" | "Number" | "Schema" | "String" | "TypedObject";

interface Presence {
  required: boolean;
  nullable: boolean;
}

const PRESENT: Presence = { required: true, nullable: false };

const fields = (): FieldClasses => foundry.data.fields as object as FieldClasses;

export class Schema<Value> {
  #field: DataField | undefined;
  /** A document replaces its data objects when they change, so an object that passed once is not validated again. */
  readonly #passed = new WeakSet<object>();

  /** A DataField can have only one parent, so each use creates its own. */
  constructor(readonly createField: (presence: Presence) => DataField) {}

  isValid(value: unknown): value is Value {
    const isObject = typeof value === "object" && value !== null;
    if (isObject && this.#passed.has(value)) return true;
    this.#field ??= this.createField(PRESENT);
    if (this.#field.validate(value, { strict: false })) return false;
    if (isObject) this.#passed.add(value);
    return true;
  }
}

export type Infer<Of> = Of extends Schema<infer Value> ? Value : never;

type Shape = Record<string, Schema<unknown>>;
type OptionalKeys<Of extends Shape> = { [Key in keyof Of]: undefined extends Infer<Of[Key]> ? Key : never }[keyof Of];
type Flat<Value> = { [Key in keyof Value]: Value[Key] };
type ObjectOf<Of extends Shape> = Flat<
  { [Key in Exclude<keyof Of, OptionalKeys<Of>>]: Infer<Of[Key]> } & { [Key in OptionalKeys<Of>]?: Infer<Of[Key]> }
>;

interface Range {
  min?: number;
  max?: number;
}

/** A validator must not return true, because Foundry would then skip the field's own checks and its children's. */
const validator =
  <Value>(test: (value: Value) => boolean) =>
  (value: Value): false | undefined =>
    test(value) ? undefined : false;

const isPlain = validator((value) => typeof value === "object" && !Array.isArray(value));

export const dataField = (kind: FieldKind, test: (value: unknown) => boolean, options: object = {}): DataField =>
  new (fields()[`${kind}Field`])({ ...PRESENT, ...options, validate: validator(test) });

export const boolean = (): Schema<boolean> =>
  new Schema((presence) => dataField("Boolean", (value) => typeof value === "boolean", presence));

export function number({ min = -Infinity, max = Infinity }: Range = {}, isWhole = false): Schema<number> {
  const isNumber = isWhole ? Number.isSafeInteger : Number.isFinite;
  const test = (value: unknown): boolean => isNumber(value) && Number(value) >= min && Number(value) <= max;
  return new Schema((presence) => dataField("Number", test, presence));
}

export const integer = (range?: Range): Schema<number> => number(range, true);

export function string({ max = Infinity } = {}): Schema<string> {
  const test = (value: unknown): boolean => typeof value === "string" && value.length <= max;
  return new Schema((presence) => dataField("String", test, { ...presence, blank: true }));
}

export const where = <Value>(test: (value: unknown) => value is Value): Schema<Value> =>
  new Schema((presence) => dataField("Data", test, presence));

export const oneOf = <const Value extends string | number | boolean>(...choices: readonly Value[]): Schema<Value> =>
  where((value): value is Value => choices.some((choice) => choice === value));

export const either = <Of extends Schema<unknown>[]>(...schemas: Of): Schema<Infer<Of[number]>> =>
  where((value): value is Infer<Of[number]> => schemas.some((schema) => schema.isValid(value)));

/** Accepts any value. Use it for data that is validated later, or passed on unread. */
export const anything = (): Schema<unknown> =>
  new Schema(() => new (fields().DataField)({ required: false, nullable: true }));

export const list = <Value>(element: Schema<Value>): Schema<Value[]> =>
  new Schema((presence) => new (fields().ArrayField)(element.createField(PRESENT), presence));

/** In a flag, the keys must not contain dots. */
export const record = <Value>(element: Schema<Value>): Schema<Record<string, Value>> =>
  new Schema(
    (presence) => new (fields().TypedObjectField)(element.createField(PRESENT), { ...presence, validate: isPlain }),
  );

/** Keys that the shape does not list are allowed. */
export function object<Of extends Shape>(shape: Of): Schema<ObjectOf<Of>> {
  return new Schema((presence) => {
    const members = Object.entries(shape).map(([key, member]) => [key, member.createField(PRESENT)]);
    return new (fields().SchemaField)(Object.fromEntries(members), { ...presence, validate: isPlain });
  });
}

export const optional = <Value>(schema: Schema<Value>): Schema<Value | undefined> =>
  new Schema((presence) => schema.createField({ ...presence, required: false }));

export const nullable = <Value>(schema: Schema<Value>): Schema<Value | null> =>
  new Schema((presence) => schema.createField({ ...presence, nullable: true }));
