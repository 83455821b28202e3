import { type ExtensionContext, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

export async function activate(context: ExtensionContext): Promise<void> {
  const command = workspace.getConfiguration("caf-lint").get<string>("path", "caf-lint");
  const documentSelector = [{ scheme: "file", pattern: "**/*.{md,json}" }];
  const client = new LanguageClient("caf-lint", { command, args: ["server"] }, { documentSelector });
  context.subscriptions.push(client);
  await client.start();
}
