// The one state that everything is drawn from. What is typed, waiting or preferred outlives a reload.

/**
 * @template T
 * @param {Storage} storage
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
function kept(storage, key, otherwise) {
  return JSON.parse(storage.getItem(`${location.pathname}${key}`) ?? "null") ?? otherwise;
}

/** @type {State} */
export const state = {
  route: "",
  view: null,
  refused: null,
  keeper: false,
  trouble: "",
  notice: "",
  gapsFrom: null,
  steps: kept(sessionStorage, "steps", []),
  seen: kept(sessionStorage, "seen", null),
  unfolded: [],
  lookups: {},
  outbox: kept(localStorage, "outbox", []),
  device: kept(localStorage, "device", { secrets: [], name: "", turn: 0, upright: null }),
};

/** @type {(() => void)[]} */
const drawers = [];

/** @param {() => void} draw */
export function onChange(draw) {
  drawers.push(draw);
}

/** For typing, which is on the screen already. */
export function keep() {
  sessionStorage.setItem(`${location.pathname}steps`, JSON.stringify(state.steps));
  sessionStorage.setItem(`${location.pathname}seen`, JSON.stringify(state.seen));
}

/** @param {() => unknown} [edit] */
export function change(edit) {
  edit?.();
  keep();
  for (const draw of drawers) draw();
}

/**
 * What all of this browser's tabs share is read again first, so that one tab cannot write over another's.
 * @param {"outbox" | "device"} key
 * @param {() => unknown} edit
 */
export function changeShared(key, edit) {
  Object.assign(state, { [key]: kept(localStorage, key, state[key]) });
  edit();
  localStorage.setItem(`${location.pathname}${key}`, JSON.stringify(state[key]));
  change();
}

addEventListener("storage", () => {
  change(() => Object.assign(state, { outbox: kept(localStorage, "outbox", []), device: kept(localStorage, "device", state.device) }));
});

/**
 * @param {string[]} list
 * @param {string} item
 */
export function toggled(list, item) {
  return list.includes(item) ? list.filter((one) => one !== item) : [...list, item];
}
