// Words for the few of Foundry's own string keys that reach the screen here.

export const CORE_STRINGS = {
  Cancel: "Cancel",
  Close: "Close",
  Confirm: "Confirm",
  No: "No",
  None: "None",
  Yes: "Yes",
  "COMBAT.EndTitle": "End the combat?",
  "COMBAT.NoneActive": "There is no combat on this scene.",
};
