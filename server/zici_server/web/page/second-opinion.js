// The panel that installs the second opinion.

import { label, onChoice } from "./choices.js";
import { byId } from "./elements.js";
import { ask } from "./server.js";

const POLL_MILLISECONDS = 400;
const PARTLY = { chinese: "onlyChinese", english: "onlyEnglish" };

function draw({ installed, languages = [], megabytes, percent = null, problem }) {
  const running = percent !== null;
  const state = installed ? "installed" : (PARTLY[languages[0]] ?? "notInstalled");
  let said = problem ?? label(state);
  if (running) said = label(percent < 100 ? "downloading" : "preparing", { percent });
  byId("install-status").textContent = said;
  byId("install-status").classList.toggle("failed", Boolean(problem));
  byId("install-progress").hidden = !running;
  byId("install-progress").value = percent;
  byId("install").hidden = running || !megabytes || (installed && !problem);
  if (megabytes) byId("install").textContent = label("install", { megabytes });
}

/** `ended` is called after an installation. Returns a way to look at the state again. */
export function offerSecondOpinion(ended) {
  let timer;
  let wasRunning = false;

  async function refresh(body) {
    const status = await ask("second-opinion", body);
    const running = typeof status.percent === "number";
    draw(status);
    clearTimeout(timer);
    if (running) timer = setTimeout(refresh, POLL_MILLISECONDS);
    else if (wasRunning) ended();
    wasRunning = running;
  }

  byId("install").onclick = () => refresh({});
  onChoice(() => refresh());
  return () => refresh();
}
