/** The Pythons that zici might be set up with. */

import { Command, run } from "./processes";

export const WINDOWS = process.platform === "win32";
const VERSIONS = ["3.14", "3.13", "3.12", "3.11"];
/** Prints what tells one Python from another, and fails in one that is too old. */
const IDENTIFY =
  "import os, sys; print(ascii(os.path.realpath(sys.executable))); sys.exit(sys.version_info < (3, 11))";

function usualCommands(): Command[] {
  const names = ["python3", "python", ...VERSIONS.map((version) => `python${version}`)];
  const onPath = names.map((name): Command => [name]);
  const launched = ["3", ...VERSIONS].map((version): Command => ["py", `-${version}`]);
  return WINDOWS ? [...launched, ...onPath] : onPath;
}

/** Each that is new enough, once. If the user has chosen one, there is no other. */
export async function* pythons(chosen: string | undefined): AsyncGenerator<Command> {
  const seen = new Set<string>();
  const commands: Command[] = chosen ? [[chosen]] : usualCommands();
  for (const python of commands) {
    const identity = await run([...python, "-I", "-c", IDENTIFY]).catch(() => undefined);
    if (identity === undefined || seen.has(identity)) continue;
    seen.add(identity);
    yield python;
  }
}
