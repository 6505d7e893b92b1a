import * as vscode from "vscode";
import { plain } from "./plain";
import type { Server, Status } from "./server";

/** A long ranking would push the other items off the bar. */
function shortened(text: string): string {
  const letters = [...text];
  return letters.length > 48 ? `${letters.slice(0, 47).join("")}…` : text;
}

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
    const conflicts = status.conflicts === 1 ? "1 conflict" : `${status.conflicts} conflicts`;
    item.text = status.conflicts > 0 ? `$(error) ${conflicts}` : `☞ ${plain(shortened(status.summary)) || (status.busy ? "working…" : "Manicule")}`;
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
