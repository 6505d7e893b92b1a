// Runs inside the preview. The server has escaped everything in the pages that it shows.
import type { FromWebview, ToWebview } from "./messages";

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
        main.innerHTML = shown = data.page.html;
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
    main.querySelectorAll("nav button").forEach((button) => (button.ariaPressed = String(button === clicked)));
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
    const row = figure?.querySelector(".current");
    (figure && figure.clientHeight > window.innerHeight ? row : figure)?.scrollIntoView({ block: "nearest" });
  }
  cursor = line;
}

async function copy(html: string): Promise<void> {
  const rows = [...new DOMParser().parseFromString(html, "text/html").querySelectorAll("tr")];
  // As plain text, a cell that starts like a formula gets a space before it.
  const text = rows.map((row) => [...row.cells].map((cell) => (cell.textContent ?? "").replace(/^[=+@-]/, " $&")).join("\t")).join("\n");
  const blob = (content: string, type: string): Blob => new Blob([content], { type });
  const write = (): Promise<boolean> => {
    window.focus();
    const item = new ClipboardItem({ "text/html": blob(html, "text/html"), "text/plain": blob(text, "text/plain") });
    return navigator.clipboard.write([item]).then(() => true, () => false);
  };
  // Only a page with the focus may copy, and a new panel gets it some time after it opens.
  let isDone = await write();
  for (let tries = 0; tries < 50 && !isDone; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    isDone = await write();
  }
  post({ type: "copied", isDone });
}

post({ type: "ready" });
