/** Shows the server's page about the rules in a panel. VS Code would open its file as source. */

import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { Diagnostic, Uri, ViewColumn, WebviewPanel, l10n, window } from "vscode";

export const SHOW_RULE = "zici.showRule";

export class RulesPage {
  private file?: string;
  private panel?: WebviewPanel;

  /** Make a diagnostic's code open the panel. */
  link({ code }: Diagnostic): void {
    if (typeof code !== "object" || !code.target.path.endsWith(".html")) return;
    this.file = code.target.fsPath;
    const query = JSON.stringify([code.target.fragment]);
    code.target = Uri.from({ scheme: "command", path: SHOW_RULE, query });
  }

  async show(rule: string): Promise<void> {
    if (!this.file || !/^[\w-]+$/.test(rule)) return;
    const page = await readFile(this.file, "utf8");
    const nonce = randomUUID();
    const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-${nonce}'`;
    const scroll = `addEventListener("load", () => document.getElementById("${rule}")?.scrollIntoView())`;
    this.panel ??= this.createPanel();
    this.panel.webview.html = page.replace(
      "<head>",
      `<head><meta http-equiv="Content-Security-Policy" content="${policy}">` +
        `<script nonce="${nonce}">${scroll}</script>`,
    );
    this.panel.reveal();
  }

  private createPanel(): WebviewPanel {
    const options = { enableScripts: true, enableFindWidget: true, localResourceRoots: [] };
    const title = l10n.t("zici's rules");
    const panel = window.createWebviewPanel("zici.rules", title, ViewColumn.Beside, options);
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }

  dispose(): void {
    this.panel?.dispose();
  }
}
