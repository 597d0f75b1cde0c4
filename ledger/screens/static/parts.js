// The parts that screens and previews are made of, and a refusal with its ways out.

import { act } from "./actions.js";
import { countdown } from "./countdown.js";
import { blocks, button, el, fault, set } from "./dom.js";
import { go } from "./navigation.js";
import { ask } from "./server.js";

/** @param {Part} one */
export function part(one) {
  if (one.type === "html") return linked(styled(blocks(one.html), one.style), one.rows);
  if (one.type === "countdown") return countdown(one);
  if (one.type === "printing") return el("div.actions.list.print", button(one.label, () => print(), "primary"));
  if (one.type === "download") return el("div.actions.list", button(one.label, () => download(one.route, one.name)));
  if (one.type === "code") return el("div.code", el("h2", one.title), blocks(one.svg), el("p", one.note), set(el("a", one.link), { href: one.link }));
  if (one.actions.length === 0) return null;
  return el("section", one.title && el("h2", one.title), el(`div.actions.${one.style}`, one.actions.map(actionButton)));
}

/** @param {Action} action */
export function actionButton(action) {
  const note = action.note && !action.fields?.length && el("small", action.note);
  return button([el("span", action.label), note], () => act(action), action.primary ? "primary" : "");
}

/** @param {Refused} refused */
export function refusal({ error, actions = [] }) {
  return el("div.refusal", fault(error), el("div.actions.list", actions.map(actionButton)));
}

/**
 * @param {string} route
 * @param {string} name
 */
async function download(route, name) {
  /** @type {Reply<Blob>} */
  const { answer, refused } = await ask(`file?${new URLSearchParams({ route })}`);
  if (refused) return alert(refused.error);
  set(el("a"), { href: URL.createObjectURL(answer), download: name }).click();
}

/**
 * @param {HTMLElement} content
 * @param {string} route
 */
function linked(content, route) {
  for (const row of route ? content.querySelectorAll("tr") : []) {
    if (!row.dataset.key) continue;
    const to = `${route}/${encodeURIComponent(row.dataset.key)}`;
    row.cells[0].replaceChildren(set(el("a", [...row.cells[0].childNodes]), { href: `#/${to}` }));
    row.classList.add("linked");
    row.onclick = () => go(to);
  }
  return content;
}

/**
 * @param {HTMLElement} content
 * @param {string} style
 */
function styled(content, style) {
  if (style === "page" || style === "form") content.classList.add("paper");
  if (style && style !== "page") content.classList.add(style);
  return content;
}
