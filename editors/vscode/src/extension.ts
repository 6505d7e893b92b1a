// Starts the server, and the parts of the editor that show what it finds.
import * as vscode from "vscode";
import { registerTabKeys } from "./cells/keys";
import { registerCommands } from "./commands";
import { convertPastedTableaux } from "./paste";
import { Preview } from "./preview";
import { Server } from "./server";
import { showStatus } from "./status";

let runningServer: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const bundled = vscode.Uri.joinPath(context.extensionUri, "dist");
  const server = new Server(context);
  const preview = new Preview(bundled, server);
  context.subscriptions.push(
    preview,
    registerCommands(server, preview, bundled),
    registerTabKeys(server),
    convertPastedTableaux(server),
    showStatus(server),
  );
  runningServer = server;
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await runningServer?.stop();
}
