/** The editor's settings, as the server takes them. */

import { Uri, env, workspace } from "vscode";

/** These choose the program, and are not for it. */
export const PROGRAM_KEYS = ["path", "python"];

/** The settings that the user gave, for a folder or for all. The rest are left to zici.toml. */
export function settingsFor(folder?: Uri): object {
  const given: Record<string, unknown> = {};
  const all = workspace.getConfiguration(undefined, folder).get<object>("zici") ?? {};
  for (const [key, value] of Object.entries(all)) {
    if (!PROGRAM_KEYS.includes(key) && value !== "" && value !== null) given[key] = value;
  }
  return { ...given, rules: rulesFor(folder) };
}

/** Each rule is on by default, so that its box is ticked. That must not override zici.toml. */
function rulesFor(folder?: Uri): object {
  const rules = workspace.getConfiguration("zici", folder).inspect<object>("rules");
  return { ...rules?.globalValue, ...rules?.workspaceValue, ...rules?.workspaceFolderValue };
}

/** The options that make a command speak the user's language, unless its settings files decide. */
export function languageOptions(): string[] {
  const chinese: Record<string, string> = { "zh-cn": "zh-CN", "zh-tw": "zh-TW" };
  const chosen = workspace.getConfiguration("zici", null).get<string>("language");
  const language = chosen || chinese[env.language.toLowerCase()];
  return language ? ["--language", language] : [];
}
