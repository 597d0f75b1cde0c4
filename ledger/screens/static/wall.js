// The screen that a room reads from afar. Nobody scrolls it, so each panel's text is as large as still fits.
import { el } from "./dom.js";
import { backButton, part } from "./parts.js";

const SMALLEST = 12; // pixels
const LARGEST = 56;

/** @param {View} view */
export function wall(view) {
  const ofType = (/** @type {string} */ type) => view.parts.filter((one) => one.type === type).map(part);
  requestAnimationFrame(fit);
  return el("div.wall", el("header", backButton(view), el("h1", view.title), ofType("countdown")), el("div.panels", ofType("html")));
}

function fit() {
  for (const panel of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".wall .blocks"))) {
    for (let size = LARGEST; size >= SMALLEST; size -= 2) {
      panel.style.fontSize = `${size}px`;
      if (panel.scrollWidth <= panel.clientWidth && panel.scrollHeight <= panel.clientHeight) break;
    }
  }
}

addEventListener("resize", fit);
