// Runs inside the preview. The server has escaped everything in the pages that it shows.
import type { FromWebview, ToWebview } from "./messages";

const COPY_TRIES = 50;
const COPY_PAUSE_MS = 100;

const host = acquireVsCodeApi();
const post = (message: FromWebview): void => host.postMessage(message);
const main = document.querySelector("main") as HTMLElement;
let cursor: number | undefined;
let shown = "";

window.addEventListener("message", ({ data }: MessageEvent<ToWebview>) => {
  switch (data.type) {
    case "page":
      (document.getElementById("style") as HTMLElement).textContent = data.page.style;
      // Replacing the page would lose a selection, or a click that is under way.
      if (data.page.html !== shown) {
        shown = data.page.html;
        main.innerHTML = shown;
      }
      main.ariaBusy = "false";
      return follow(data.line);
    case "cursor":
      return follow(data.line);
    case "busy":
      main.ariaBusy = "true";
      return;
    case "copy":
      void copy(data.html);
  }
});

main.addEventListener("click", ({ target }) => {
  const clicked = (target as Element).closest<HTMLElement>("[data-view], [data-line]");
  if (clicked?.dataset.view) {
    for (const button of main.querySelectorAll("nav button")) {
      button.ariaPressed = String(button === clicked);
    }
    shown = "";
    post({ type: "view", view: clicked.dataset.view });
  } else if (clicked && window.getSelection()?.isCollapsed) {
    post({ type: "reveal", line: Number(clicked.dataset.line) });
  }
});

/** Marks the rows at the cursor. Only a move to another line scrolls, so that typing leaves the page where it is. */
function follow(line: number): void {
  for (const row of main.querySelectorAll<HTMLElement>("tr[data-line]")) {
    row.classList.toggle("current", Number(row.dataset.line) === line);
  }
  if (cursor !== undefined && line !== cursor) {
    const figures = [...main.querySelectorAll<HTMLElement>("figure[data-first]")];
    const figure = figures.find(({ dataset }) => Number(dataset.first) <= line && line <= Number(dataset.last));
    const isTall = figure !== undefined && figure.clientHeight > window.innerHeight;
    const target = isTall ? figure.querySelector(".current") : figure;
    target?.scrollIntoView({ block: "nearest" });
  }
  cursor = line;
}

async function copy(html: string): Promise<void> {
  // Only a page with the focus may copy, and a new panel gets it some time after it opens.
  let isDone = await writeToClipboard(html);
  for (let tries = 0; tries < COPY_TRIES && !isDone; tries++) {
    await new Promise((resolve) => setTimeout(resolve, COPY_PAUSE_MS));
    isDone = await writeToClipboard(html);
  }
  post({ type: "copied", isDone });
}

/** Says whether it was allowed to. */
async function writeToClipboard(html: string): Promise<boolean> {
  window.focus();
  const item = new ClipboardItem({
    "text/html": new Blob([html], { type: "text/html" }),
    "text/plain": new Blob([withTabs(html)], { type: "text/plain" }),
  });
  try {
    await navigator.clipboard.write([item]);
    return true;
  } catch {
    return false;
  }
}

/** A table as plain text. A cell that starts like a formula gets a space before it. */
function withTabs(html: string): string {
  const lines = [];
  for (const row of new DOMParser().parseFromString(html, "text/html").querySelectorAll("tr")) {
    const cells = [...row.cells].map((cell) => (cell.textContent ?? "").replace(/^[=+@-]/, " $&"));
    lines.push(cells.join("\t"));
  }
  return lines.join("\n");
}

post({ type: "ready" });
