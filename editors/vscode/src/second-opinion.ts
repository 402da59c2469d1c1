import { ExtensionContext, OutputChannel, ProgressLocation, l10n, window, workspace } from "vscode";
import { Command, run } from "./processes";

const OFFERED = "secondOpinionOffered";

/** The server notices by itself when the files are there. */
export async function install(zici: Command, log: OutputChannel): Promise<void> {
  const title = l10n.t("zici: installing the second opinion");
  const shown = { location: ProgressLocation.Notification, title, cancellable: true };
  return window.withProgress(shown, async (progress, cancellation) => {
    const report = (text: string) => {
      log.append(text);
      const message = text.match(/\d+%/g)?.at(-1);
      if (message) progress.report({ message });
    };
    try {
      await run([...zici, "models", "install"], report, cancellation);
      void window.showInformationMessage(l10n.t("zici: the second opinion is installed."));
    } catch (error) {
      if (!cancellation.isCancellationRequested)
        void window.showErrorMessage((error as Error).message);
    }
  });
}

/** Ask, once ever, whether to download it. */
export async function wanted(context: ExtensionContext, zici: Command): Promise<boolean> {
  const declined = workspace.getConfiguration("zici").get("models") === "bundled";
  if (declined || context.globalState.get(OFFERED)) return false;
  await context.globalState.update(OFFERED, true);
  const status = JSON.parse(await run([...zici, "models", "status", "--json"]));
  if (status.installed) return false;
  const offer = l10n.t(
    "zici finds more errors with a second opinion, which is a {0} MB download. Your text stays on this computer.",
    status.megabytes,
  );
  const yes = l10n.t("Download");
  return (await window.showInformationMessage(offer, yes, l10n.t("No, thanks"))) === yes;
}
