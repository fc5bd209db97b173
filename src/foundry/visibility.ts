import { read } from "./lookup";

function ancestorsOf(element: HTMLElement): HTMLElement[] {
  return element.parentElement ? [element, ...ancestorsOf(element.parentElement)] : [element];
}

const isHidden = ({ hidden, style }: HTMLElement): boolean => !!hidden || style.display === "none";

const isTransparent = (element: HTMLElement): boolean => getComputedStyle(element).opacity === "0";

function clips(element: HTMLElement): boolean {
  const { overflow, display } = getComputedStyle(element);
  return overflow !== "visible" && display !== "contents";
}

const overlap = (a: DOMRect, b: DOMRect): boolean =>
  Math.min(a.right, b.right) > Math.max(a.left, b.left) && Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top);

/** Returns true if an element is displayed, has a size and is not clipped. Another window may still cover it. */
export function isVisible(element: HTMLElement): boolean {
  const ancestors = ancestorsOf(element);
  if (!element.isConnected || ancestors.some(isHidden)) return false;
  // A page without layout, such as in a test, has no sizes to check.
  if (!document.documentElement.clientWidth) return true;
  if (ancestors.some(isTransparent) || getComputedStyle(element).visibility === "hidden") return false;
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const box = element.getBoundingClientRect();
  const positioned = ancestors.findIndex((each) => getComputedStyle(each).position === "fixed");
  const clipping = ancestors.slice(1, positioned < 0 ? -2 : positioned + 1).filter(clips);
  const frames = [new DOMRect(0, 0, innerWidth, innerHeight), ...clipping.map((each) => each.getBoundingClientRect())];
  return frames.every((frame) => overlap(box, frame));
}

/** Activates the tab that contains an element. */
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

/** Opens the sidebar at a tab, and returns a function that restores it. */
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
