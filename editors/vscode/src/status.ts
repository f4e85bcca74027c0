import * as vscode from "vscode";

const STATES = {
  starting: ["$(loading~spin)", "Acress is starting", "acress.toggle"],
  on: ["$(check)", "Acress is checking spelling. Click to turn it off.", "acress.toggle"],
  off: ["$(circle-slash)", "Acress is off. Click to turn it on.", "acress.toggle"],
  failed: ["$(error)", "Acress is not running. Click to restart it.", "acress.restart"],
} as const;

export type Status = keyof typeof STATES;

/** Shows the status item, and returns the function that sets it. */
export function statusItem(context: vscode.ExtensionContext): (status: Status) => void {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  item.name = "Acress";
  context.subscriptions.push(item);
  return (status) => {
    const [icon, tooltip, command] = STATES[status];
    Object.assign(item, { text: `${icon} Acress`, tooltip, command });
    item.backgroundColor = status === "failed" ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    item.show();
  };
}
