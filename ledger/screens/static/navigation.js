// Where the page is: its route, and the steps of an entry on top of it. Each step is an entry in the browser's history.

import { ask } from "./server.js";
import { change, state } from "./state.js";

const SETTLING = 350; // milliseconds in which a second tap would land on what has just appeared
let settling = 0;
let asked = 0;
/** @type {string | null} */
let afterClosing = null;
let movedOn = false; // the table began its next game while this screen was open

/** @param {string} route */
export function go(route) {
  if (state.steps.length > 0) close(route);
  else location.hash = `#/${route}`;
}

/** @param {Step} step */
export function push(step) {
  if (state.steps.length === 0) Object.assign(state, { seen: state.view?.seen ?? state.seen, lookups: {} });
  history.pushState({ depth: state.steps.length + 1 }, "");
  settle();
  change(() => Object.assign(state, { steps: [...state.steps, step], unfolded: [] }));
}

/** @param {string | null} [route] Where to go then. */
export function close(route = null) {
  const depth = history.state?.depth ?? 0;
  settle();
  change(() => (state.steps = []));
  afterClosing = route;
  if (depth > 0) history.go(-depth);
  else arrive();
}

/** After any move in the browser's history. */
export function arrive() {
  const depth = history.state?.depth ?? 0;
  if (depth > state.steps.length) return history.go(state.steps.length - depth);
  if (depth < state.steps.length) settle();
  if (afterClosing !== null) history.pushState(null, "", `#/${afterClosing}`);
  const route = location.hash.slice(2);
  afterClosing = null;
  change(() => {
    state.steps = state.steps.slice(0, depth);
    if (route === state.route) return;
    Object.assign(state, { route, view: null, refused: null, gapsFrom: null });
    movedOn = false;
    scrollTo(0, 0);
  });
  refresh();
}

/** Whether the screen is up to date now. Of several answers on their way, only the last one asked for is used. */
export async function refresh() {
  const mine = ++asked;
  const { answer, refused } = await ask(`screen?${new URLSearchParams({ route: state.route })}`);
  if (mine !== asked || refused?.status === 0) return false;
  if (state.view && !state.view.follow && answer?.follow) movedOn = true;
  change(() => Object.assign(state, { view: answer ?? null, refused: refused ?? null }));
  if (movedOn && answer?.follow && !history.state?.depth) go(answer.follow);
  return true;
}

function settle() {
  clearTimeout(settling);
  document.body.classList.add("settling");
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLING);
}
