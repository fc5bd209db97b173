const FRAME_ID = "house-rules-print";

/** Prints a page from an iframe, so that Foundry's styles do not apply to it. */
export function printPage(page: HTMLElement): void {
  // The previous iframe is only removed now, because some browsers print after `print` has returned.
  document.getElementById(FRAME_ID)?.remove();
  const frame = document.createElement("iframe");
  frame.id = FRAME_ID;
  frame.inert = true;
  frame.style.cssText = "position: fixed; width: 0; height: 0; border: 0";
  frame.srcdoc = `<!doctype html>${page.outerHTML}`;
  frame.onload = () => frame.contentWindow?.print();
  document.body.append(frame);
}
