/** The Pythons that zici might be set up with. */

import { join } from "node:path";
import { Command, run } from "./processes";

export const WINDOWS = process.platform === "win32";
/** Not a later one: onnxruntime and opencc have no builds for 3.15 yet. */
export const PYTHON_VERSION = "3.14";
/** Prints the version, and what tells one Python from another. */
const IDENTIFY =
  "import os, sys; print('%d.%d' % sys.version_info[:2], ascii(os.path.realpath(sys.executable)))";

/** What the command prints, or nothing if it is missing or fails. */
const ask = (command: Command) =>
  run(command).then(
    (output) => output.trim(),
    () => "",
  );

async function* usualCommands(): AsyncGenerator<Command> {
  if (WINDOWS) yield ["py", `-${PYTHON_VERSION}`];
  for (const name of [`python${PYTHON_VERSION}`, "python3", "python"]) yield [name];
  // These two keep Pythons that are not on the PATH.
  const fromUv = await ask(["uv", "python", "find", "--system", PYTHON_VERSION]);
  if (fromUv) yield [fromUv];
  const pyenvFolder = await ask(["pyenv", "prefix", PYTHON_VERSION]);
  if (pyenvFolder) yield [join(pyenvFolder, "bin/python3")];
}

/** Each of the right version, once. If the user has chosen one, there is no other. */
export async function* pythons(chosen: string | undefined): AsyncGenerator<Command> {
  const seen = new Set<string>();
  const commands = chosen ? [[chosen] satisfies Command] : usualCommands();
  for await (const python of commands) {
    const identity = await ask([...python, "-I", "-c", IDENTIFY]);
    if (!identity.startsWith(`${PYTHON_VERSION} `) || seen.has(identity)) continue;
    seen.add(identity);
    yield python;
  }
}
