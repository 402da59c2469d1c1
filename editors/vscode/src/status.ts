import { StatusBarAlignment, StatusBarItem, commands, l10n, window } from "vscode";
import { State } from "vscode-languageclient/node";

export const MENU = "zici.menu";

export function createStatus(): StatusBarItem {
  const item = window.createStatusBarItem("zici", StatusBarAlignment.Right);
  item.name = "zici";
  item.command = MENU;
  item.show();
  return item;
}

export function showState(item: StatusBarItem, state: State): void {
  const [icon, words] =
    state === State.Starting
      ? ["sync~spin", l10n.t("zici is starting")]
      : state === State.Running
        ? ["check", l10n.t("zici is checking")]
        : ["error", l10n.t("zici has stopped")];
  item.text = `$(${icon}) zici`;
  item.tooltip = words;
}

export async function showMenu(): Promise<void> {
  const chosen = await window.showQuickPick([
    {
      label: l10n.t("Settings"),
      command: "workbench.action.openSettings",
      query: "@ext:zici.zici",
    },
    { label: l10n.t("Install the Second Opinion"), command: "zici.installSecondOpinion" },
    { label: l10n.t("Restart"), command: "zici.restart" },
    { label: l10n.t("Show the Log"), command: "zici.showLog" },
  ]);
  if (chosen) await commands.executeCommand(chosen.command, chosen.query);
}
