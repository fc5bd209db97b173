import { notify } from "./notify";
import { t } from "./text";
import "./window-resources";

export const mountPointName = (id: string): string => t(`places.names.${id}`);

export const warnOfMissing = (id: string): void => notify("warn", t("places.missing", { place: mountPointName(id) }));
