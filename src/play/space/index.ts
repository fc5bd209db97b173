// Who stands where. Everything is worked out when it is asked for: nothing is cached, and nothing watches movement.
export * from "./measure";
export * from "./tokens";
