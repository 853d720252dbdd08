import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

function program(): string {
  return vscode.workspace.getConfiguration("zxgac").get("path", "zxgac");
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const watcher = vscode.workspace.createFileSystemWatcher("**/*");
  client = new LanguageClient(
    "zxgac",
    { command: program(), args: ["lsp"] },
    {
      // A rename edits the numbers file, so the server must see that too before it is saved.
      documentSelector: [{ language: "gac" }, { language: "gac-test" }, { pattern: "**/*.numbers" }],
      synchronize: { fileEvents: watcher },
    },
  );
  context.subscriptions.push(
    watcher,
    vscode.commands.registerCommand("zxgac.play", () => onActiveFile(play)),
    vscode.commands.registerCommand("zxgac.test", () => onActiveFile(test)),
  );
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(`Could not start "${program()} lsp". Install zxgac, or give its place in the setting zxgac.path.`);
  }
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}

async function onActiveFile(action: (document: vscode.TextDocument) => Promise<void>): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (document === undefined || document.isUntitled || !document.languageId.startsWith("gac")) {
    await vscode.window.showErrorMessage("Open a saved .adv or .test file first.");
    return;
  }
  await vscode.workspace.saveAll(false);
  await action(document);
}

/** Returns the game that a document is part of, or that it tests. */
async function mainFile(document: vscode.TextDocument): Promise<string> {
  const found = await client?.sendRequest<{ uri: string } | null>("zxgac/mainFile", { uri: document.uri.toString() });
  return found ? vscode.Uri.parse(found.uri).fsPath : document.fileName;
}

async function play(document: vscode.TextDocument): Promise<void> {
  const game = await mainFile(document);
  await run("play", [game], path.dirname(game));
}

/** Runs a test file, or for a source, every test in its game's folder. */
async function test(document: vscode.TextDocument): Promise<void> {
  const folder = path.dirname(await mainFile(document));
  await run("test", ["test", document.languageId === "gac-test" ? document.fileName : folder], folder);
}

/** Runs zxgac in the terminal panel. No shell reads the arguments. */
async function run(name: string, args: string[], cwd: string): Promise<void> {
  const execution = new vscode.ProcessExecution(program(), args, { cwd });
  await vscode.tasks.executeTask(new vscode.Task({ type: "zxgac" }, vscode.TaskScope.Workspace, name, "zxgac", execution));
}
