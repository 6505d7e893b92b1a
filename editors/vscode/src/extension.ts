import * as vscode from "vscode";
import { exportDocument, importFile, tableauForWord } from "./files";
import { plain } from "./plain";
import { Preview } from "./preview";
import { LANGUAGES, Server } from "./server";
import { showStatus } from "./status";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const own = (server = new Server(context));
  const preview = new Preview(context.extensionUri, own);
  const bundled = (...path: string[]): vscode.Uri => vscode.Uri.joinPath(context.extensionUri, "dist", ...path);
  const readAs = (language: string) => () => vscode.languages.setTextDocumentLanguage(activeEditor().document, language);
  const grammarEditor = (): vscode.TextEditor => {
    const editor = vscode.window.activeTextEditor ?? preview.editor();
    if (!editor || !LANGUAGES.includes(editor.document.languageId)) {
      throw new Error("Open a .tableau or .lexicon file first. For another kind of file, choose “Manicule: Read This File as…”.");
    }
    return editor;
  };
  const commands: Record<string, (argument?: unknown) => unknown> = {
    preview: () => preview.show(grammarEditor()),
    export: () => exportDocument(own, grammarEditor(), false, preview.isComparative()),
    exportTableau: () => exportDocument(own, grammarEditor(), true, preview.isComparative()),
    copyTableau: async () => preview.copy(grammarEditor(), await tableauForWord(own, grammarEditor(), preview.isComparative())),
    import: (uri) => importFile(own, uri instanceof vscode.Uri ? uri : undefined),
    readAsOtsoft: readAs("otsoft"),
    readAsMingen: readAs("mingen"),
    readAsParadigms: readAs("paradigms"),
    readAsUnimorph: readAs("unimorph"),
    openExample: (name) => openExample(bundled("examples"), typeof name === "string" ? name : undefined),
    openManual: () => vscode.commands.executeCommand("markdown.showPreview", bundled("docs", "tutorial.md")),
    restart: () => own.restart(),
  };
  for (const [name, run] of Object.entries(commands)) {
    const command = vscode.commands.registerCommand(`manicule.${name}`, async (argument: unknown) => {
      try {
        await run(argument);
      } catch (error) {
        void vscode.window.showErrorMessage(plain(error instanceof Error ? error.message : String(error)));
      }
    });
    context.subscriptions.push(command);
  }
  context.subscriptions.push(preview, showStatus(own));
  await own.restart();
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}

function activeEditor(): vscode.TextEditor {
  if (!vscode.window.activeTextEditor) {
    throw new Error("Open the file first.");
  }
  return vscode.window.activeTextEditor;
}

/** Opens a copy, so that the example is fresh the next time. */
async function openExample(folder: vscode.Uri, given: string | undefined): Promise<void> {
  const names = (await vscode.workspace.fs.readDirectory(folder)).map(([name]) => name);
  const name = names.find((own) => own === given) ?? (await vscode.window.showQuickPick(names, { title: "Open an example" }));
  if (name) {
    const content = new TextDecoder().decode(await vscode.workspace.fs.readFile(vscode.Uri.joinPath(folder, name)));
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content, language: name.split(".").pop() }));
  }
}
