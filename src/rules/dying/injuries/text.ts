// Only the GM who rolls an injury needs the table's text, so it is loaded then.
import { t } from "../../../foundry/text";
import "../../../foundry/window-resources";

export const textOfInjury = (id: string): { name: string; text: string; cure: string } => ({
  name: t(`lingering-injuries.table.${id}.name`),
  text: t(`lingering-injuries.table.${id}.text`),
  cure: t(`lingering-injuries.table.${id}.cure`),
});
