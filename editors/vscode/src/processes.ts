import { spawn } from "node:child_process";
import { homedir } from "node:os";
import { CancellationToken } from "vscode";

/** A program and its first arguments. */
export type Command = [string, ...string[]];

/** Programs never start in the workspace, where Windows and Python would look for code first. */
export const options = { cwd: homedir(), env: { ...process.env, PYTHONUTF8: "1" } };

/** Resolves to the standard output. A failure's message is the last line of standard error. */
export function run(
  [program, ...rest]: Command,
  onOutput?: (text: string) => void,
  cancellation?: CancellationToken,
): Promise<string> {
  return new Promise((resolve, reject) => {
    if (cancellation?.isCancellationRequested) return reject(new Error("cancelled"));
    const child = spawn(program, rest, {
      ...options,
      windowsHide: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    const seen = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text: string) => {
        seen[name] += text;
        onOutput?.(text);
      });
    }
    cancellation?.onCancellationRequested(() => child.kill("SIGINT"));
    child.on("error", reject).on("close", (status) => {
      const lines = `${seen.stdout}\n${seen.stderr}`.trim().split(/[\r\n]+/);
      const cause = lines.findLast((line) => !line.startsWith("[notice]"));
      if (status === 0) resolve(seen.stdout);
      else reject(new Error(cause || `${program} ended with ${status}`));
    });
  });
}

export const works = (command: Command) =>
  run(command).then(
    () => true,
    () => false,
  );
