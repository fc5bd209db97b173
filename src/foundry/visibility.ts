// Whether something on the page can be seen, and bringing it into view.
import { read } from "./lookup";

function lineageOf(element: HTMLElement): HTMLElement[] {
  return element.parentElement ? [element, ...lineageOf(element.parentElement)] : [element];
}

const isSwitchedOff = ({ hidden, style }: HTMLElement): boolean => !!hidden || style.display === "none";

const isTransparent = (element: HTMLElement): boolean => getComputedStyle(element).opacity === "0";

function clips(element: HTMLElement): boolean {
  const { overflow, display } = getComputedStyle(element);
  return overflow !== "visible" && display !== "contents";
}

const overlap = (a: DOMRect, b: DOMRect): boolean =>
  Math.min(a.right, b.right) > Math.max(a.left, b.left) && Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top);

/** It is displayed, has a size, and is neither off the screen nor cut off whole. Another window may still cover it. */
export function isVisible(element: HTMLElement): boolean {
  const lineage = lineageOf(element);
  if (!element.isConnected || lineage.some(isSwitchedOff)) return false;
  // A page with no layout has no sizes to go by.
  if (!document.documentElement.clientWidth) return true;
  if (lineage.some(isTransparent) || getComputedStyle(element).visibility === "hidden") return false;
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const box = element.getBoundingClientRect();
  const positioned = lineage.findIndex((each) => getComputedStyle(each).position === "fixed");
  const clipping = lineage.slice(1, positioned < 0 ? -2 : positioned + 1).filter(clips);
  const frames = [new DOMRect(0, 0, innerWidth, innerHeight), ...clipping.map((each) => each.getBoundingClientRect())];
  return frames.every((frame) => overlap(box, frame));
}

/** Turns a window to the tab that holds an element. */
export function reveal(element: HTMLElement): void {
  const tab = element.closest<HTMLElement>(".tab[data-tab]:not(.active)");
  const button = `[data-action="tab"][data-tab="${tab?.dataset.tab}"]`;
  tab?.closest(".application")?.querySelector<HTMLElement>(button)?.click();
}

interface Sidebar {
  expanded: boolean;
  tabGroups: { primary?: string };
  changeTab(tab: string, group: "primary"): void;
  toggleExpanded(expanded: boolean): void;
}

/** Opens the sidebar at a tab. Returns the function that puts it back. */
export function showSidebarTab(tab: "chat" | "combat"): () => void {
  const sidebar = read(ui, "sidebar") as Sidebar | undefined;
  if (!sidebar) return () => undefined;
  const { expanded } = sidebar;
  const before = sidebar.tabGroups.primary ?? tab;
  sidebar.changeTab(tab, "primary");
  sidebar.toggleExpanded(true);
  return () => {
    sidebar.changeTab(before, "primary");
    sidebar.toggleExpanded(expanded);
  };
}
