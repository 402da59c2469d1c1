/** Find the zici program, or set one up from the wheel that this extension carries. */

import { createHash } from "node:crypto";
import { mkdir, readFile, readdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { lock } from "proper-lockfile";
import { ExtensionContext, OutputChannel, ProgressLocation, l10n, window, workspace } from "vscode";
import { Command, run, works } from "./processes";
import { PYTHON_VERSION, WINDOWS, pythons } from "./pythons";

/** A setting that names a program. A path may start at the home folder or the workspace. */
function configured(key: string): string | undefined {
  const value = workspace.getConfiguration("zici").get<string>(key)?.trim();
  if (!value || !/[\\/]/.test(value)) return value || undefined;
  const root = workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  const expanded = value.replace(/^~(?=[\\/])/, homedir).replace("${workspaceFolder}", ".");
  return resolve(root ?? homedir(), expanded);
}

/** A Python may lack venv, or a build of one of zici's libraries. Then the next is tried. */
async function withSomePython(setUp: (python: Command) => Promise<void>): Promise<void> {
  const chosen = configured("python");
  let failure: Error | undefined;
  for await (const python of pythons(chosen)) {
    try {
      return await setUp(python);
    } catch (error) {
      failure ??= error as Error;
    }
  }
  if (failure) {
    throw new Error(
      l10n.t(
        "zici could not be set up: {0}. Check the network, or set zici.python to another Python {1}, then restart zici.",
        failure.message.replace(/\.$/, ""),
        PYTHON_VERSION,
      ),
    );
  }
  if (chosen) {
    throw new Error(
      l10n.t(
        "zici needs Python {0}, but the setting zici.python names {1}. Change or clear it, then restart zici.",
        PYTHON_VERSION,
        chosen,
      ),
    );
  }
  throw new Error(
    l10n.t(
      "zici needs Python {0}, and found none. Later versions lack a library that it uses. Install {0} from python.org, beside any other Python, then restart zici.",
      PYTHON_VERSION,
    ),
  );
}

async function ownEnvironment(context: ExtensionContext, log: OutputChannel): Promise<Command> {
  const carried = context.asAbsolutePath("wheel");
  const wheel = join(carried, (await readdir(carried))[0]);
  const digest = createHash("sha256")
    .update(await readFile(wheel))
    .digest("hex");
  const storage = context.globalStorageUri.fsPath;
  const folder = join(storage, "environment");
  const python: Command = [join(folder, WINDOWS ? "Scripts/python.exe" : "bin/python"), "-I"];
  // Written last, so that an interrupted setup starts again.
  const receipt = join(folder, "wheel.sha256");
  const ready = async () =>
    (await readFile(receipt, "utf8").catch(() => "")) === digest && works([...python, "-c", ""]);

  if (!(await ready())) {
    const shown = { location: ProgressLocation.Notification, title: l10n.t("zici: setting up") };
    await window.withProgress(shown, async (progress) => {
      const step = (message: string, command: Command) => {
        progress.report({ message });
        log.appendLine(command.join(" "));
        return run(command, (text) => log.append(text));
      };
      await mkdir(storage, { recursive: true });
      // Two windows may open at once.
      const release = await lock(storage, { retries: { forever: true, maxTimeout: 1000 } });
      try {
        if (await ready()) return;
        await withSomePython(async (base) => {
          const create: Command = [...base, "-I", "-m", "venv", "--clear", folder];
          const install: Command = [...python, "-m", "pip", "install", "--only-binary", ":all:"];
          await step(l10n.t("Creating a Python environment"), create);
          await step(l10n.t("Installing zici and its libraries"), [...install, wheel]);
        });
        await writeFile(receipt, digest);
      } finally {
        await release();
      }
    });
  }
  return [...python, "-m", "zici"];
}

export async function findZici(context: ExtensionContext, log: OutputChannel): Promise<Command> {
  const chosen = configured("path");
  if (await works([chosen ?? "zici", "--version"])) return [chosen ?? "zici"];
  if (chosen)
    throw new Error(l10n.t("zici could not run {0}. Check the setting zici.path.", chosen));
  return ownEnvironment(context, log);
}
