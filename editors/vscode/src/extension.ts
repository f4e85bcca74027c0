import * as vscode from "vscode";

import { explainWord, installTransformer, openWords, provideExplanations } from "./commands";
import { Server } from "./server";
import { toggle } from "./settings";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const current = (server = new Server(context));
  const commands: Record<string, () => Promise<void>> = {
    "acress.toggle": toggle,
    "acress.restart": () => current.restart(),
    "acress.openMyWords": () => openWords(current, "personal"),
    "acress.openProjectWords": () => openWords(current, "project"),
    "acress.explainWord": () => explainWord(current),
    "acress.installTransformer": () => installTransformer(current),
  };
  context.subscriptions.push(
    provideExplanations(),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(name, run)),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("acress.enable") || event.affectsConfiguration("acress.path")) {
        await current.restart();
      } else if (event.affectsConfiguration("acress")) {
        await current.settingsChanged();
      }
    }),
  );
  await current.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
