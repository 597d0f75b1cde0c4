// The state becomes the page. Each region is drawn again only when what it shows has changed, so no tap is swallowed.

import { compass } from "./compass.js";
import { button, el, input, set } from "./dom.js";
import { go, push } from "./navigation.js";
import { drop } from "./outbox.js";
import { actionButton, part, refusal } from "./parts.js";
import { sheet } from "./sheet.js";
import { changeShared, state } from "./state.js";
import { wall } from "./wall.js";
import { _, language, languages, switchTo } from "./words.js";

const [banner, main, dialog] = ["#banner", "main", "dialog"].map((query) => /** @type {HTMLDialogElement} */ (document.querySelector(query)));
/** @type {Map<HTMLElement, string>} */
const drawn = new Map();
let drawnDepth = 0;

export function draw() {
  const { route, view, refused, keeper, gapsFrom, outbox, trouble, notice, steps, unfolded, lookups } = state;
  const { turn, upright } = state.device;
  const step = steps.at(-1);
  region(banner, [trouble, notice, outbox, Boolean(view)], banners);
  region(main, [route, { ...view, seen: view?.table && view.seen }, refused, keeper, gapsFrom, turn, upright, outbox], screen);
  const scrolled = steps.length === drawnDepth ? dialog.scrollTop : 0;
  region(dialog, [steps, unfolded, lookups, step?.kind === "confirm" && [trouble, outbox]], () => step && sheet(step));
  drawnDepth = steps.length;
  if (step && !dialog.open) dialog.showModal();
  if (!step) dialog.close();
  dialog.scrollTop = scrolled;
}

/**
 * A field that was being typed in keeps the cursor, and a new fault is brought into view.
 * @param {HTMLElement} node
 * @param {unknown[]} shown
 * @param {() => Child} content
 */
function region(node, shown, content) {
  if (drawn.get(node) === JSON.stringify(shown)) return;
  const [typing, hadFault] = [node.querySelector("input:focus")?.getAttribute("name"), node.querySelector(".fault")];
  node.replaceChildren(...el("div", content()).childNodes);
  drawn.set(node, JSON.stringify(shown));
  [...node.querySelectorAll("input")].find((one) => one.name === typing)?.focus();
  if (!hadFault) requestAnimationFrame(() => node.querySelector(".fault")?.scrollIntoView({ block: "center" }));
}

function screen() {
  const { view, refused } = state;
  if (refused) return el("div.page", el("header", button(_("To the first screen"), () => go("")), el("h1", "Tenbou")), refusal(refused));
  if (!view) return null;
  if (view.table) return compass(view, view.table);
  if (view.wall) return wall(view);
  const named = state.route === "" && state.keeper && input(_("Your name, for the history"), state.device.name, rename, { maxLength: 40 });
  const switchable = state.route === "" || state.route.endsWith("/more"); // a table's own phone has no first screen
  return el("div.page", el("header", view.back && actionButton(view.back), el("h1", view.title)), view.parts.map(part), named, switchable && languageSwitch());
}

/** Each language goes by its own name, so that it is found from any other. */
function languageSwitch() {
  const buttons = Object.entries(languages).map(([code, name]) => set(button(name, () => switchTo(code)), { lang: code, ariaPressed: String(code === language) }));
  return el("div.actions.tabs", buttons);
}

/** @param {string} name */
function rename(name) {
  changeShared("device", () => (state.device.name = name));
}

function banners() {
  const { trouble, outbox, notice, view } = state;
  const waiting = outbox.filter((entry) => !entry.refused).map((entry) => entry.label).join(", ");
  const unsaved = outbox.filter((entry) => entry.refused);
  return [
    trouble && el("p.trouble", trouble, " ", waiting ? _("Waiting to be sent: {entries}.", { entries: waiting }) : view && _("What you see may be out of date.")),
    unsaved.map((entry) => button(_("Not saved: {entry}. Tap to see why.", { entry: entry.label }), () => reopen(entry), "trouble")),
    !trouble && (waiting || notice) && el("p.toast", waiting ? _("Saving…") : notice),
  ];
}

/** @param {Entry} entry */
function reopen(entry) {
  const { refused, ...again } = entry;
  push({ kind: "confirm", entry: again, parts: null, ...(refused?.again ? { changed: refused.error } : { refused }) });
  drop(entry);
}
