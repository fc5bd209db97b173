const FRAME_ID = "house-rules-print";

/** Prints a page by itself, from a frame that Foundry's styles do not reach. */
export function printPage(page: HTMLElement): void {
  // The last frame stays until now, as some browsers print after `print` has returned.
  document.getElementById(FRAME_ID)?.remove();
  const frame = document.createElement("iframe");
  frame.id = FRAME_ID;
  frame.inert = true;
  frame.style.cssText = "position: fixed; width: 0; height: 0; border: 0";
  frame.srcdoc = `<!doctype html>${page.outerHTML}`;
  frame.onload = () => frame.contentWindow?.print();
  document.body.append(frame);
}
