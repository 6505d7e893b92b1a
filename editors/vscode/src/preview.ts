import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { FromWebview, Page, ToWebview } from "./messages";
import { plain } from "./plain";
import { LANGUAGES, type Server } from "./server";

/** How long a page may take before the old one is dimmed. */
const SLOW_MS = 300;

/** One panel, which shows the page that the server renders for the grammar file last used. */
export class Preview implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private source: { document: vscode.TextDocument; line: number } | undefined;
  private view = "tableaux";
  private lines: Page["lines"] = [0, Infinity];
  private request: vscode.CancellationTokenSource | undefined;
  private isReady = false;
  private toCopy: string | undefined;
  private readonly listeners: vscode.Disposable;

  /** `bundled` is the folder with the page's script. */
  constructor(
    private readonly bundled: vscode.Uri,
    private readonly server: Server,
  ) {
    this.listeners = vscode.Disposable.from(
      server.onStatus(({ uri }) => {
        if (uri === this.source?.document.uri.toString()) {
          void this.render();
        }
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => editor && this.follow(editor)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
    );
  }

  dispose(): void {
    this.listeners.dispose();
    this.panel?.dispose();
  }

  editor(): vscode.TextEditor | undefined {
    return vscode.window.visibleTextEditors.find((editor) => editor.document === this.source?.document);
  }

  isComparative(): boolean {
    return this.panel !== undefined && this.view === "comparative";
  }

  show(editor: vscode.TextEditor, preserveFocus = true): void {
    if (this.panel) {
      this.panel.reveal(undefined, preserveFocus);
    } else {
      this.panel = this.createPanel(preserveFocus);
    }
    this.follow(editor);
  }

  /** Extensions can put only plain text on the clipboard. A page that has the focus can put a table there. */
  copy(editor: vscode.TextEditor, html: string): void {
    this.toCopy = html;
    this.show(editor, false);
    this.sendCopy();
  }

  private createPanel(preserveFocus: boolean): vscode.WebviewPanel {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus };
    const options = { enableScripts: true, enableFindWidget: true, localResourceRoots: [this.bundled] };
    const panel = vscode.window.createWebviewPanel("manicule.preview", "Preview", place, options);
    panel.webview.html = emptyPage(panel.webview.asWebviewUri(vscode.Uri.joinPath(this.bundled, "webview.js")));
    panel.webview.onDidReceiveMessage((message: FromWebview) => this.receive(message));
    // A hidden page is unloaded, and says when it is ready again.
    panel.onDidChangeViewState(() => {
      this.isReady &&= panel.visible;
    });
    panel.onDidDispose(() => {
      this.request?.cancel();
      this.panel = undefined;
      this.source = undefined;
      this.isReady = false;
    });
    return panel;
  }

  private follow({ document, selection }: vscode.TextEditor): void {
    if (!this.panel || !LANGUAGES.includes(document.languageId)) {
      return;
    }
    const { line } = selection.active;
    const [first, last] = this.lines;
    const isShown = document === this.source?.document && first <= line && line <= last;
    this.source = { document, line };
    this.panel.title = `Preview ${document.uri.path.split("/").pop()}`;
    if (isShown) {
      this.send({ type: "cursor", line });
    } else {
      void this.render();
    }
  }

  private async render(): Promise<void> {
    this.request?.cancel();
    if (!this.source || !this.isReady) {
      return;
    }
    this.request = new vscode.CancellationTokenSource();
    const { token } = this.request;
    const params = { uri: this.source.document.uri.toString(), view: this.view, line: this.source.line };
    const slow = setTimeout(() => {
      if (!token.isCancellationRequested) {
        this.send({ type: "busy" });
      }
    }, SLOW_MS);
    try {
      const page = await this.server.request<Page | null>("manicule/preview", params, token);
      if (page && this.source && !token.isCancellationRequested) {
        this.lines = page.lines;
        this.send({ type: "page", page, line: this.source.line });
      }
    } catch (error) {
      if (!token.isCancellationRequested) {
        void vscode.window.showErrorMessage(plain(`The preview failed. ${String(error)}`));
      }
    } finally {
      clearTimeout(slow);
    }
  }

  private async receive(message: FromWebview): Promise<void> {
    switch (message.type) {
      case "ready":
        this.isReady = true;
        this.sendCopy();
        return this.render();
      case "view":
        this.view = message.view;
        return this.render();
      case "reveal":
        return this.reveal(message.line);
      case "copied":
        return reportCopy(message.isDone);
    }
  }

  private async reveal(line: number): Promise<void> {
    if (this.source) {
      const selection = new vscode.Range(line, 0, line, 0);
      const viewColumn = this.editor()?.viewColumn ?? vscode.ViewColumn.One;
      await vscode.window.showTextDocument(this.source.document, { selection, viewColumn });
    }
  }

  private sendCopy(): void {
    if (this.isReady && this.toCopy !== undefined) {
      this.send({ type: "copy", html: this.toCopy });
      this.toCopy = undefined;
    }
  }

  private send(message: ToWebview): void {
    void this.panel?.webview.postMessage(message);
  }
}

/** The page before the server has filled it. It can run only its own script. */
function emptyPage(script: vscode.Uri): string {
  const nonce = randomUUID();
  const policy = `default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
    <html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <style id="style" nonce="${nonce}"></style></head>
    <body><main class="live"></main>
    <script nonce="${nonce}" src="${script.toString()}"></script></body></html>`;
}

function reportCopy(isDone: boolean): void {
  if (isDone) {
    void vscode.window.showInformationMessage("The tableau is copied. Paste it into your document.");
  } else {
    void vscode.window.showErrorMessage("The tableau could not be copied. Export it to HTML, and open that in Word.");
  }
}
