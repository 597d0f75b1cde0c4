// The screen that a room reads from afar. Nobody scrolls it, so its lists are as large as fits, or else come in pages.
import { el, keyed } from "./dom.js";
import { backButton, part } from "./parts.js";
import { change, state } from "./state.js";

const TURN = 8000; // milliseconds for which a page is shown
const LINE = 1.4; // ems
const [SMALLEST, LARGEST] = [1 / 30, 1 / 14]; // of the screen's shorter side
const [AROUND_A_NAME, LONGEST_NAME] = [7.8, 9]; // ems. A longer name is set smaller.
const SMALLEST_NAME = 0.7; // ems

/** @typedef {{ title: string, rows: Row[] }} Column */

/** @param {View} view */
export function wall(view) {
  const ofType = (/** @type {string} */ type) => view.parts.filter((one) => one.type === type).map(part);
  const lists = view.parts.filter((one) => one.type === "rows");
  const { size, across, pages } = laidOut(lists);
  const page = state.wall.turns % Math.max(pages.length, 1);
  const panels = keyed(JSON.stringify([size, across, pages[page]]), el("div.panels", pages[page]?.map(column)));
  Object.assign(panels.style, { fontSize: `${size}px`, gridTemplateColumns: `repeat(${across}, minmax(0, 18em))` });
  requestAnimationFrame(measure);
  const top = el("div.top", el("header", backButton(view), el("h1", view.title), ofType("countdown")), ofType("headline"));
  return el("div.wall", el("div.above", top, ofType("code")), panels, el("p.pages", pages.length > 1 && `${page + 1} / ${pages.length}`));
}

/**
 * The largest text that takes no more pages than the smallest.
 * @param {Rows[]} lists
 */
function laidOut(lists) {
  const { width, height } = state.wall;
  const [smallest, largest] = [SMALLEST, LARGEST].map((share) => Math.max(Math.round(share * Math.min(innerWidth, innerHeight)), 14));
  const wide = AROUND_A_NAME + Math.min(Math.max(3, ...lists.flatMap(({ rows }) => rows.map(({ label }) => emsOf(label)))), LONGEST_NAME);
  const layouts = Array.from({ length: largest - smallest + 1 }, (_layout, step) => {
    const size = largest - step;
    const [across, down] = [width / size / wide, height / size / LINE - 1].map((count) => Math.max(Math.floor(count), 1));
    const pages = paged(lists.map(({ title, rows }) => evenly(rows, down).map((some, n) => ({ title: n % across ? "" : title, rows: some }))), across);
    return { size, across: Math.max(1, ...pages.map((columns) => columns.length)), pages };
  });
  return layouts.reduce((best, other) => (other.pages.length < best.pages.length ? other : best));
}

/**
 * A short list joins the page before it if it fits there.
 * @param {Column[][]} lists
 * @param {number} across
 */
function paged(lists, across) {
  /** @type {Column[][]} */
  const pages = [];
  for (const columns of lists) {
    const last = pages.at(-1);
    if (last && last.length + columns.length <= across) last.push(...columns);
    else pages.push(...inLots(columns, across));
  }
  return pages;
}

/**
 * @param {Row[]} rows
 * @param {number} most
 */
function evenly(rows, most) {
  return inLots(rows, Math.ceil(rows.length / Math.ceil(rows.length / most)) || 1);
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} size
 */
function inLots(items, size) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_item, n) => items.slice(n * size, (n + 1) * size));
}

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {string} text */
function emsOf(text) {
  ruler.font = `100px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width / 100;
}

/** @param {Column} one */
function column({ title, rows }) {
  return el("section", el("h2", title), rows.map(({ lead, label, figure, note }) => el("p", lead && el("i", lead), fitted(label), el("b", figure), note && el("small", note))));
}

/** @param {string} name */
function fitted(name) {
  const node = el("span", name);
  node.style.fontSize = `${Math.max(Math.min(LONGEST_NAME / emsOf(name), 1), SMALLEST_NAME)}em`;
  return node;
}

function measure() {
  const { clientWidth: width, clientHeight: height } = document.querySelector(".panels") ?? {};
  if (width && height && (width !== state.wall.width || height !== state.wall.height)) change(() => Object.assign(state.wall, { width, height }));
}

addEventListener("resize", measure);
setInterval(() => state.view?.wall && change(() => state.wall.turns++), TURN);
