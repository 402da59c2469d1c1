/** The item in the status bar. */

import { StatusBarAlignment, commands, l10n, window } from "vscode";
import { State } from "vscode-languageclient/node";

export const MENU = "zici.menu";

/** Something long that is going on: what the bar shows of it, and what the tooltip says. */
interface Work {
  brief: string;
  words: string;
}

export class Status {
  private readonly item = window.createStatusBarItem("zici", StatusBarAlignment.Right);
  private state = State.Starting;
  private work?: Work;

  constructor() {
    this.item.name = "zici";
    this.item.command = MENU;
    this.item.show();
  }

  showState(state: State): void {
    this.state = state;
    void commands.executeCommand("setContext", "zici.running", state === State.Running);
    this.draw();
  }

  showWork(work: Work | undefined): void {
    this.work = work;
    this.draw();
  }

  private server(): { icon: string; words: string } {
    if (this.state === State.Starting)
      return { icon: "sync~spin", words: l10n.t("zici is starting") };
    if (this.state === State.Running) return { icon: "check", words: l10n.t("zici is checking") };
    return { icon: "error", words: l10n.t("zici has stopped") };
  }

  private draw(): void {
    const { icon, words } = this.server();
    this.item.text = this.work ? `$(sync~spin) zici ${this.work.brief}`.trim() : `$(${icon}) zici`;
    this.item.tooltip = this.work ? `${words}\n${this.work.words}` : words;
  }

  dispose(): void {
    this.item.dispose();
  }
}
