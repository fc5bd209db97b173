// Changing the table's rules. The active GM makes each change on the result of the last, so that neither quick clicks
// nor two GMs at once lose one.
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

/** Call at the top level of a file. `next` refuses what it cannot use; it runs for the asker first, who then sends nothing. */
export function defineChange<Data>(
  name: string,
  next: (current: Configuration, data: unknown) => Configuration,
): (data: Data) => Promise<void> {
  const request = defineRequest({
    name,
    schema: s.anything(),
    run(data, sender) {
      requireConfigurer(sender);
      return writeConfiguration(next(readConfiguration(), data));
    },
  });
  return async (data) => {
    requireConfigurer(game.user);
    next(readConfiguration(), data);
    await request(data);
    await pendingSwitches();
  };
}

/** Changes only what it is given. */
export const configure = defineChange<ConfigurationChanges>("configure", applyChanges);
