// Turns a tableau that is pasted from Word, Markdown or LaTeX into one of ours. The server does the converting.
import * as vscode from "vscode";
import type { Server } from "./server";

const KIND = vscode.DocumentDropOrPasteEditKind.Text.append("tableau");

export function convertPastedTableaux(server: Server): vscode.Disposable {
  const provider: vscode.DocumentPasteEditProvider = {
    async provideDocumentPasteEdits(document, ranges, clipboard, _context, token) {
      const [range] = ranges;
      if (!range || ranges.length > 1) {
        return undefined;
      }
      const text = (await clipboard.get("text/plain")?.asString()) ?? "";
      const html = (await clipboard.get("text/html")?.asString()) ?? "";
      // Pasting has to work even when the server does not.
      const tableaux = await server.request<string | null>("manicule/paste", { text, html }, token).catch(() => null);
      if (!tableaux) {
        return undefined;
      }
      return [new vscode.DocumentPasteEdit(setApart(tableaux, document, range), "Paste as a tableau", KIND)];
    },
  };
  const metadata = { providedPasteEditKinds: [KIND], pasteMimeTypes: ["text/plain", "text/html"] };
  return vscode.languages.registerDocumentPasteEditProvider({ language: "tableau" }, provider, metadata);
}

/** Adds the line breaks that leave a blank line between the tableaux and any text around them. */
function setApart(tableaux: string, document: vscode.TextDocument, { start, end }: vscode.Range): string {
  const isFilled = (line: number): boolean =>
    line >= 0 && line < document.lineCount && !document.lineAt(line).isEmptyOrWhitespace;
  const above = start.line > 0 ? document.lineAt(start.line - 1).text : "";
  let before = "";
  if (document.lineAt(start.line).text.slice(0, start.character).trim()) {
    before = "\n\n";
  } else if (isFilled(start.line - 1) && !above.startsWith("#")) {
    before = "\n";
  }
  const after = document.lineAt(end.line).text.slice(end.character).trim() ? "\n" : "";
  return before + tableaux + after;
}
