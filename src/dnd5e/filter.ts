declare module "./documents" {
  interface SystemApi {
    Filter: { performCheck(data: object, filter: object): boolean };
  }
}

export const FILTER = "dnd5e.Filter.performCheck";

export const passesFilter = (data: object, filter: object): boolean => dnd5e.Filter.performCheck(data, filter);
