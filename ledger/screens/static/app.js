// Starts the page, and keeps it up with the ledger.

import { check } from "./actions.js";
import { setClock } from "./countdown.js";
import { draw } from "./drawing.js";
import { arrive, close, refresh } from "./navigation.js";
import { flush } from "./outbox.js";
import "./secret.js";
import { ask, retryLookups } from "./server.js";
import { change, onChange, state } from "./state.js";

const PULSE = 500; // milliseconds between looks at the ledger
let shown = "";

async function follow() {
  const { answer, refused } = await ask("pulse");
  change(() => Object.assign(state, { trouble: refused?.error ?? "", locked: refused?.status === 401, keeper: answer ? answer.keeper || Boolean(answer.table) : state.keeper }));
  if (answer) {
    setClock(answer.now);
    flush().then(check);
    retryLookups();
    const now = JSON.stringify([answer.head, answer.keeper, answer.table]);
    if ((now !== shown || state.loading) && (await refresh())) shown = now;
  }
  setTimeout(follow, PULSE);
}

/** Browsers allow it only over HTTPS or on the computer itself, and end it when the page is hidden. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => undefined);
}

onChange(draw);
history.scrollRestoration = "manual";
addEventListener("popstate", () => arrive());
document.addEventListener("visibilitychange", stayAwake);
document.querySelector("dialog")?.addEventListener("cancel", (event) => {
  event.preventDefault();
  history.back();
});
document.querySelector("dialog")?.addEventListener("close", () => {
  if (state.steps.length > 0 && !document.querySelector("dialog")?.open) close();
});
for (const step of state.steps) {
  if (step.kind === "form") step.busy = false;
}
arrive();
stayAwake();
follow();
