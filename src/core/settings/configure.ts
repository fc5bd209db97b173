// The active GM applies each configuration change to the result of the previous one, so that quick clicks or two GMs
// never lose a change.
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { defineRequest } from "../requests";
import type { Configuration } from "../rules/resolve";
import { pendingSwitches } from "../rules/runner";
import { applyChanges, type ConfigurationChanges } from "./changes";
import { readConfiguration, writeConfiguration } from "./storage";

function requireConfigurer(user: User.Implementation): void {
  if (!user.isGM) refuse("config.gmOnly");
}

/** Defines a request that changes the configuration. `next` also runs on the sender's client, to validate early. */
export function defineChange<Data>(
  name: string,
  next: (current: Configuration, data: unknown) => Configuration | Promise<Configuration>,
): (data: Data) => Promise<void> {
  const request = defineRequest({
    name,
    schema: s.anything(),
    async run(data, sender) {
      requireConfigurer(sender);
      return writeConfiguration(await next(readConfiguration(), data));
    },
  });
  return async (data) => {
    requireConfigurer(game.user);
    await next(readConfiguration(), data);
    await request(data);
    await pendingSwitches();
  };
}

export const configure = defineChange<ConfigurationChanges>("configure", applyChanges);
