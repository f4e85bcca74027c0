import { mkdir, lstat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname } from "node:path";

import * as vscode from "vscode";

import type { Server } from "./server";

type WordList = "project" | "personal";

const EXPLANATION = "acress-explanation";

/** An explanation is a read-only document, whose address holds its text. */
export function provideExplanations(): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(EXPLANATION, { provideTextDocumentContent: (uri) => uri.query });
}

export async function openWords(server: Server, list: WordList): Promise<void> {
  const uri = vscode.window.activeTextEditor?.document.uri.toString();
  const path = (await server.execute<Record<WordList, string | null>>("acress.wordLists", uri))[list];
  if (path === null) {
    throw new Error("Open a folder first: a project's words are kept at its root.");
  }
  // A link that leads nowhere counts as there, so that nothing is ever created through one.
  await lstat(path).catch(async () => {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, "", { flag: "wx" });
  });
  await vscode.window.showTextDocument(vscode.Uri.file(path));
}

export async function explainWord(server: Server): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor === undefined) {
    throw new Error("Put the cursor on a word first.");
  }
  const { line, character } = editor.selection.active;
  const table = await server.execute<string | null>("acress.explain", editor.document.uri.toString(), { line, character });
  if (table === null) {
    throw new Error("The cursor is not on a word that Acress has any candidate for.");
  }
  await vscode.window.showTextDocument(vscode.Uri.from({ scheme: EXPLANATION, path: "Explanation", query: table }));
}

/** In a task's terminal, which shows the progress bar and any error. The server notices the new model. */
export async function installTransformer(server: Server): Promise<void> {
  const execution = new vscode.ProcessExecution(server.program, ["model", "install"], { cwd: homedir() });
  const task = new vscode.Task({ type: "process" }, vscode.TaskScope.Global, "Download the transformer", "Acress", execution);
  await vscode.tasks.executeTask(task);
}
