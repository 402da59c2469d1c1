/** Starts zici's language server. All checking is done there. */

import { ExtensionContext, LogOutputChannel, commands, l10n, window, workspace } from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import { Command, options } from "./processes";
import { findZici } from "./program";
import * as secondOpinion from "./second-opinion";
import { MENU, createStatus, showMenu, showState } from "./status";

let client: LanguageClient | undefined;

/** The settings that the user gave. The rest are left to zici.toml. */
function settings(): object {
  const given = Object.entries(
    JSON.parse(JSON.stringify(workspace.getConfiguration().get("zici"))),
  );
  const forServer = ([key, value]: [string, unknown]) =>
    key !== "path" && key !== "python" && value !== "" && value !== null;
  return Object.fromEntries(given.filter(forServer));
}

const sendSettings = () =>
  client?.isRunning() &&
  client.sendNotification("workspace/didChangeConfiguration", { settings: { zici: settings() } });

export function activate(context: ExtensionContext): void {
  const log: LogOutputChannel = window.createOutputChannel("zici", { log: true });
  const status = createStatus();
  const events: string[] = context.extension.packageJSON.activationEvents;
  const languages = events.filter((e) => e.startsWith("onLanguage:")).map((e) => e.split(":")[1]);
  let zici: Command | undefined;

  async function install(): Promise<void> {
    if (!zici) void window.showErrorMessage(l10n.t("zici is not running. Restart it first."));
    else await secondOpinion.install(zici, log);
  }

  async function offer(program: Command): Promise<void> {
    if (await secondOpinion.wanted(context, program)) await install();
  }

  async function start(): Promise<void> {
    await deactivate().catch((error: Error) => log.warn(error.message));
    showState(status, State.Starting);
    const program = (zici = await findZici(context, log));
    const [command, ...args] = program;
    client = new LanguageClient(
      "zici",
      { command, args: [...args, "serve"], options },
      {
        documentSelector: languages.flatMap((language) =>
          ["file", "untitled"].map((scheme) => ({ language, scheme })),
        ),
        outputChannel: log,
        middleware: {
          workspace: { configuration: () => [settings()] },
          handleDiagnostics(uri, diagnostics, next) {
            next(uri, diagnostics);
            const document = workspace.textDocuments.find(
              (open) => open.uri.toString() === uri.toString(),
            );
            if (!considered && /\p{Script=Han}/u.test(document?.getText() ?? "")) {
              considered = true;
              offer(program).catch((error: Error) => log.warn(error.message));
            }
          },
        },
      },
    );
    client.onDidChangeState(({ newState }) => showState(status, newState));
    await client.start();
  }

  let considered = false;
  let starting = Promise.resolve();
  const restart = () =>
    (starting = starting.then(start).catch((error: Error) => {
      showState(status, State.Stopped);
      void window.showErrorMessage(error.message, l10n.t("Restart")).then((again) => {
        if (again) void restart();
      });
    }));

  context.subscriptions.push(
    log,
    status,
    commands.registerCommand(MENU, showMenu),
    commands.registerCommand("zici.restart", restart),
    commands.registerCommand("zici.installSecondOpinion", () => starting.then(install)),
    commands.registerCommand("zici.showLog", () => log.show()),
    workspace.onDidChangeConfiguration((change) => {
      if (["zici.path", "zici.python"].some((key) => change.affectsConfiguration(key)))
        void restart();
      else if (change.affectsConfiguration("zici")) void sendSettings();
    }),
  );
  void restart();
}

export async function deactivate(): Promise<void> {
  const last = client;
  client = undefined;
  await last?.dispose();
}
