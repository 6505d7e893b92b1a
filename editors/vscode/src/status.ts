import * as vscode from "vscode";
import { plain } from "./plain";
import type { Server, Status } from "./server";

/** A longer ranking would push the other items off the bar. */
const MAX_LETTERS = 48;

/** Keeps the active file's result in the status bar, where it stays in sight as the file scrolls. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("manicule.status", vscode.StatusBarAlignment.Left);
  item.name = "Manicule";
  item.command = "manicule.preview";
  const statuses = new Map<string, Status>();
  const update = (): void => {
    const status = statuses.get(vscode.window.activeTextEditor?.document.uri.toString() ?? "");
    if (!status) {
      return item.hide();
    }
    item.text = label(status);
    item.tooltip = plain(`${status.summary}\nClick to open the preview.`.trim());
    item.show();
  };
  return vscode.Disposable.from(
    item,
    server.onStatus((status) => {
      statuses.set(status.uri, status);
      update();
    }),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidCloseTextDocument((document) => {
      statuses.delete(document.uri.toString());
      update();
    }),
  );
}

function label({ summary, conflicts, busy }: Status): string {
  if (conflicts > 0) {
    return `$(error) ${conflicts} ${conflicts === 1 ? "conflict" : "conflicts"}`;
  }
  if (summary === "") {
    return busy ? "☞ working…" : "☞ Manicule";
  }
  const letters = [...summary];
  return `☞ ${plain(letters.length > MAX_LETTERS ? `${letters.slice(0, MAX_LETTERS - 1).join("")}…` : summary)}`;
}
