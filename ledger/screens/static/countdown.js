// A round's timer. It goes by the ledger's clock, whatever this device's says, and ticks without the page being redrawn.
import { el, set } from "./dom.js";

const TICK = 250; // milliseconds
const DRIFT = 2000; // the ledger tells whole seconds, so a smaller difference is none

let ahead = 0; // how far the ledger's clock is ahead of this device's

/** @param {string} now The ledger's time. */
export function setClock(now) {
  const measured = Date.parse(now) - Date.now();
  if (measured > ahead || measured < ahead - DRIFT) ahead = measured;
}

/** @param {Countdown} one */
export function countdown({ label, ends, seconds, then }) {
  const node = set(el("div.countdown", el("span", label), el("b"), el("span.then", then)), { role: "timer" });
  Object.assign(node.dataset, ends ? { ends } : { seconds });
  tick(node);
  return node;
}

/** @param {HTMLElement} node */
function tick(node) {
  const { ends, seconds } = node.dataset;
  const left = Math.max(ends ? Math.ceil((Date.parse(ends) - Date.now() - ahead) / 1000) : Number(seconds), 0);
  const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (node.children[1].textContent !== text) node.children[1].textContent = text;
  node.classList.toggle("up", left === 0);
}

setInterval(() => document.querySelectorAll("div[data-ends]").forEach((node) => tick(/** @type {HTMLElement} */ (node))), TICK);
