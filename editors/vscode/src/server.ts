import { execFile } from "node:child_process";
import { chmod } from "node:fs/promises";
import { homedir } from "node:os";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";
import { plain } from "./plain";

export const LANGUAGES = ["tableau", "lexicon", "otsoft", "praat", "mingen", "paradigms", "unimorph"];

const START_TIMEOUT_MS = 30_000;

/** The parameters of `manicule/status`, which follows each analysis. */
export interface Status {
  uri: string;
  summary: string;
  conflicts: number;
  busy: boolean;
}

/** Starts the language server, and passes on requests to it. */
export class Server {
  private client: LanguageClient | undefined;
  private starting: Promise<void> = Promise.resolve();
  private readonly statuses = new vscode.EventEmitter<Status>();
  private readonly log = vscode.window.createOutputChannel("Manicule");
  readonly onStatus = this.statuses.event;

  constructor(private readonly context: vscode.ExtensionContext) {
    const onSettings = vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("manicule.serverPath")) {
        void this.restart();
      }
    });
    context.subscriptions.push(this.statuses, this.log, onSettings);
  }

  restart(): Promise<void> {
    this.starting = this.starting.then(() => this.stop()).then(() => this.start());
    return this.starting;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A server that has crashed cannot be stopped, and need not be.
    await client?.dispose().catch(() => undefined);
  }

  async request<T>(method: string, params: object, token?: vscode.CancellationToken): Promise<T> {
    await this.starting;
    if (!this.client) {
      throw new Error("Manicule’s server is not running. Choose “Manicule: Restart Server”.");
    }
    return token ? this.client.sendRequest<T>(method, params, token) : this.client.sendRequest<T>(method, params);
  }

  private async start(): Promise<void> {
    const settings = vscode.workspace.getConfiguration("manicule");
    const bundled = this.context.asAbsolutePath(process.platform === "win32" ? "dist/manicule.exe" : "dist/manicule");
    const command = settings.get<string>("serverPath") || bundled;
    // Away from the open folder, a relative path cannot name a program in it.
    const options = { cwd: homedir() };
    try {
      // A package that was made on Windows has no executable bit.
      await chmod(bundled, 0o755).catch(() => undefined);
      await promisify(execFile)(command, ["--version"], { ...options, timeout: START_TIMEOUT_MS });
      const clientOptions: LanguageClientOptions = {
        documentSelector: LANGUAGES.map((language) => ({ language })),
        initializationOptions: { ...settings, status: true },
        synchronize: { configurationSection: "manicule" },
        outputChannel: this.log,
      };
      const client = new LanguageClient("manicule", "Manicule", { command, args: ["lsp"], options }, clientOptions);
      client.onNotification("manicule/status", (status: Status) => this.statuses.fire(status));
      await client.start();
      this.client = client;
    } catch (error) {
      this.log.appendLine(String(error));
      void this.reportFailure(command, command === bundled);
    }
  }

  private async reportFailure(command: string, isBundled: boolean): Promise<void> {
    const advice = isBundled
      ? "Install the Manicule package that was made for this kind of computer."
      : "Correct or clear the setting “Server Path”.";
    const message = plain(`Manicule cannot start ${command}. ${advice}`);
    const choice = await vscode.window.showErrorMessage(message, "Open Settings", "Show Details");
    if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "manicule.serverPath");
    } else if (choice === "Show Details") {
      this.log.show();
    }
  }
}
