/** A reason not to install, in words for the person who asked. Nothing has been changed. */
export class Refusal extends Error {}
