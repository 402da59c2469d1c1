/** Offers and installs the second opinion. The server notices by itself when it is there. */

import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { lock } from "proper-lockfile";
import {
  CancellationToken,
  CancellationTokenSource,
  ExtensionContext,
  OutputChannel,
  Progress,
  ProgressLocation,
  l10n,
  window,
  workspace,
} from "vscode";
import { Command, run } from "./processes";
import { languageOptions } from "./settings";
import { Status } from "./status";

const OFFERED = "secondOpinionOffered";
const LOCK_RETRY_MS = 1000;

interface Files {
  installed: boolean;
  damaged: boolean;
  /** What is left to download. */
  megabytes: number;
  languages?: Record<"chinese" | "english", { installed: boolean }>;
}

type Notification = Progress<{ message: string; increment?: number }>;

async function filesOf(zici: Command): Promise<Files> {
  return JSON.parse(await run([...zici, "models", "status", "--json"]));
}

export class SecondOpinion {
  /** Set while this window installs it. */
  private installing?: CancellationTokenSource;
  private step = "";

  constructor(
    private readonly context: ExtensionContext,
    private readonly log: OutputChannel,
    private readonly status: Status,
  ) {}

  /** Its state in a few words. */
  async describe(zici: Command): Promise<string> {
    if (this.installing) return this.step;
    const files = await filesOf(zici);
    if (files.installed) return l10n.t("installed");
    if (files.damaged) return l10n.t("damaged; install it again");
    if (files.languages?.chinese.installed)
      return l10n.t("Chinese only; English is {0} MB", files.megabytes);
    if (files.languages?.english.installed)
      return l10n.t("English only; Chinese is {0} MB", files.megabytes);
    return l10n.t("not installed; {0} MB", files.megabytes);
  }

  /** Ask, once ever, whether to download it. */
  async offer(zici: Command): Promise<void> {
    const declined = workspace.getConfiguration("zici", null).get("models") === "bundled";
    if (declined || this.context.globalState.get(OFFERED)) return;
    await this.context.globalState.update(OFFERED, true);
    const files = await filesOf(zici);
    const chosen = Object.values(files.languages ?? {}).some(({ installed }) => installed);
    if (files.installed || chosen || this.installing) return;
    const offer = l10n.t(
      "zici finds more errors with a second opinion, which is a {0} MB download. Your text stays on this computer.",
      files.megabytes,
    );
    const yes = l10n.t("Download");
    const answer = await window.showInformationMessage(offer, yes, l10n.t("No, thanks"));
    if (answer === yes) await this.install(zici);
  }

  async install(zici: Command): Promise<void> {
    if (this.installing) {
      void window.showInformationMessage(l10n.t("zici is already installing the second opinion."));
      return;
    }
    const installing = (this.installing = new CancellationTokenSource());
    const title = l10n.t("zici: installing the second opinion");
    const shown = { location: ProgressLocation.Notification, title, cancellable: true };
    try {
      await window.withProgress(shown, (notification, cancellation) => {
        cancellation.onCancellationRequested(() => installing.cancel());
        return this.installAlone(zici, notification, installing.token);
      });
      void window.showInformationMessage(l10n.t("zici: the second opinion is installed."));
    } catch (error) {
      if (!installing.token.isCancellationRequested)
        void window.showErrorMessage((error as Error).message);
    } finally {
      this.installing = undefined;
      this.status.showWork(undefined);
    }
  }

  /** Another window may be installing it too, and then this one only waits. */
  private async installAlone(
    zici: Command,
    notification: Notification,
    cancellation: CancellationToken,
  ): Promise<void> {
    let percent = 0;
    const show = (step: string, brief = "", increment = 0) => {
      this.step = step;
      notification.report({ message: step, increment });
      this.status.showWork({ brief, words: l10n.t("Second opinion: {0}", step) });
    };
    const follow = (output: string) => {
      this.log.append(output);
      const now = Number(output.match(/^\d+(?=%\r?$)/gm)?.at(-1) ?? percent);
      if (now === percent) return;
      if (now < 100) show(l10n.t("downloading, {0}%", now), `${now}%`, now - percent);
      else show(l10n.t("preparing the models"), "", now - percent);
      percent = now;
    };
    const release = await this.takeTurn(cancellation, () =>
      show(l10n.t("waiting for another window")),
    );
    try {
      show(l10n.t("starting"));
      if ((await filesOf(zici)).installed) return;
      await run([...zici, "models", "install", ...languageOptions()], follow, cancellation);
    } finally {
      await release().catch((error: Error) => this.log.appendLine(error.message));
    }
  }

  private async takeTurn(cancellation: CancellationToken, waiting: () => void) {
    const storage = this.context.globalStorageUri.fsPath;
    await mkdir(storage, { recursive: true });
    // A lock is lost when the computer sleeps, which is no reason to stop the download.
    const options = { realpath: false, onCompromised: () => {} };
    for (;;) {
      try {
        return await lock(join(storage, "second-opinion"), options);
      } catch (error) {
        const taken = (error as NodeJS.ErrnoException).code === "ELOCKED";
        if (!taken || cancellation.isCancellationRequested) throw error;
      }
      waiting();
      await pause(LOCK_RETRY_MS);
    }
  }

  dispose(): void {
    this.installing?.cancel();
  }
}
