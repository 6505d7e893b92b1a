import { homedir } from "node:os";
import * as vscode from "vscode";
import { plain } from "./plain";
import type { Server } from "./server";

/** The result of `manicule/export`. */
interface Exported {
  text: string | null;
  losses: string[];
  target: string;
}

interface Target extends vscode.QuickPickItem {
  to: string;
  extension: string;
  /** What it can be made from. */
  from: ("tableau" | "tableaux" | "lexicon")[];
}

const TARGETS: Target[] = [
  { label: "LaTeX", description: "for XeLaTeX or LuaLaTeX", to: "latex", extension: "tex", from: ["tableau", "tableaux", "lexicon"] },
  { label: "Typst", to: "typst", extension: "typ", from: ["tableau", "tableaux", "lexicon"] },
  { label: "HTML", description: "a page, which Word also opens", to: "html", extension: "html", from: ["tableau", "tableaux", "lexicon"] },
  { label: "SVG", description: "a picture of this tableau", to: "svg", extension: "svg", from: ["tableau"] },
  { label: "SVG", description: "the Hasse diagram or chart", to: "svg", extension: "svg", from: ["tableaux", "lexicon"] },
  { label: "Graphviz", description: "the Hasse diagram", to: "dot", extension: "dot", from: ["tableaux", "lexicon"] },
  { label: "OTSoft", description: "the data", to: "otsoft", extension: "txt", from: ["tableaux"] },
  { label: "Praat", description: "the data and the ranking", to: "praat", extension: "Collection", from: ["tableaux"] },
  { label: "CSV", description: "the data, for a spreadsheet", to: "csv", extension: "csv", from: ["tableaux", "lexicon"] },
];

export async function exportDocument(server: Server, editor: vscode.TextEditor, isOneTableau: boolean, comparative: boolean): Promise<void> {
  const { uri, languageId } = editor.document;
  const source = isOneTableau ? "tableau" : ["tableau", "otsoft", "praat"].includes(languageId) ? "tableaux" : "lexicon";
  const line = isOneTableau ? editor.selection.active.line : undefined;
  const target = await vscode.window.showQuickPick(TARGETS.filter(({ from }) => from.includes(source)), { title: "Export to" });
  const saved = target && (await save(server, uri, target.extension, { to: target.to, line, comparative }));
  if (saved) {
    vscode.window.setStatusBarMessage(plain(`Exported ${saved.path.split("/").pop()}`), 5000);
  }
}

export async function importFile(server: Server, given: vscode.Uri | undefined): Promise<void> {
  const uri = given ?? (await vscode.window.showOpenDialog({ title: "Import as a Manicule file", openLabel: "Import" }))?.[0];
  if (!uri) {
    return;
  }
  const sheets = await server.request<string[]>("manicule/sheets", { uri: uri.toString() });
  const items = sheets.map((name) => ({ label: plain(name), name }));
  const sheet = items.length > 1 ? (await vscode.window.showQuickPick(items, { title: "Import which sheet?" }))?.name : sheets[0];
  if (items.length > 1 && sheet === undefined) {
    return;
  }
  const { target } = await server.request<Exported>("manicule/export", { uri: uri.toString(), to: "native", sheet });
  const saved = await save(server, uri, target, { to: target, sheet });
  if (saved) {
    await vscode.window.showTextDocument(saved, { preview: false });
  }
}

export async function tableauForWord(server: Server, editor: vscode.TextEditor, comparative: boolean): Promise<string> {
  const params = { uri: editor.document.uri.toString(), to: "word", line: editor.selection.active.line, comparative };
  return (await server.request<Exported>("manicule/export", params)).text ?? "";
}

/** The dialog asks before a file is replaced, and the server writes it whole or not at all. */
async function save(server: Server, source: vscode.Uri, extension: string, params: object): Promise<vscode.Uri | undefined> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
  const base = source.scheme === "file" ? source : vscode.Uri.joinPath(folder, "untitled");
  const destination = await vscode.window.showSaveDialog({ defaultUri: base.with({ path: base.path.replace(/(\.[^./]*)?$/, `.${extension}`) }) });
  if (destination) {
    const { losses } = await server.request<Exported>("manicule/export", { ...params, uri: source.toString(), destination: destination.toString() });
    if (losses.length > 0) {
      void vscode.window.showWarningMessage(plain(losses.join(" ")));
    }
  }
  return destination;
}
