// Starts `rulec lsp`, which does all the work. If it cannot be started, says what to do.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;
/** Restarts wait their turn, so that two servers never run. */
let lastRestart: Promise<void> = Promise.resolve();

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const restartInTurn = (): Promise<void> => {
    const next = (): Promise<void> => restart(context.extensionPath);
    lastRestart = lastRestart.then(next, next);
    return lastRestart;
  };
  context.subscriptions.push(
    vscode.commands.registerCommand("rulec.restart", restartInTurn),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("rulec")) await restartInTurn();
    }),
  );
  await restartInTurn();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

/** Windows looks for a program in the current folder first, so `cwd` must not be a stranger's project. */
async function restart(cwd: string): Promise<void> {
  await deactivate();
  const settings = vscode.workspace.getConfiguration("rulec");
  // Windows' "Copy as path" adds quotes.
  const chosen = settings.get("path", "").trim().replace(/^"(.*)"$/, "$1");
  const command = chosen || "rulec";
  try {
    await promisify(execFile)(command, ["lsp", "--help"], { cwd });
  } catch {
    void explainMissingProgram(chosen);
    return;
  }
  client = new LanguageClient(
    "rulec",
    { command, args: ["lsp"], options: { cwd } },
    {
      documentSelector: ["file", "untitled"].flatMap((scheme) => [
        { scheme, language: "rulec" },
        { scheme, language: "ron" },
      ]),
      initializationOptions: { sample: settings.get("sample"), with: settings.get("with") },
    },
  );
  await client.start();
}

async function explainMissingProgram(chosen: string): Promise<void> {
  const message = chosen
    ? `rulec could not be run from "${chosen}". Set "rulec.path" to the program's whole path, or clear it to use the PATH.`
    : "rulec is not installed, or is not on the PATH, so you get colours but no errors or completion. " +
      'Download the rulec program from where you got this extension, and set "rulec.path" to it. ' +
      'Or run "cargo install --locked --path ." in its source folder, and choose Try Again.';
  const choice = await vscode.window.showErrorMessage(message, "Set rulec.path", "Try Again");
  if (choice === "Set rulec.path") await vscode.commands.executeCommand("workbench.action.openSettings", "rulec.path");
  if (choice === "Try Again") await vscode.commands.executeCommand("rulec.restart");
}
