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
  code: "",
  wall: { width: 0, height: 0, turns: 0 },
  locked: false,
  loading: false,
  pasted: { text: "", fault: "" },
  trouble: "",
  notice: "",
  gapsFrom: null,
  steps: kept(sessionStorage, "steps", []),
  seen: kept(sessionStorage, "seen", null),
  picked: kept(sessionStorage, "picked", []),
  unfolded: [],
  lookups: {},
  outbox: kept(localStorage, "outbox", []),
  device: kept(localStorage, "device", { secrets: [], name: "", sides: [], upright: null }),
};

/** @type {(() => void)[]} */
const drawers = [];

/** @param {() => void} draw */
export function onChange(draw) {
  drawers.push(draw);
}

/** @param {() => unknown} [edit] */
export function change(edit) {
  edit?.();
  for (const key of /** @type {const} */ (["steps", "seen", "picked"])) sessionStorage.setItem(`${location.pathname}${key}`, JSON.stringify(state[key]));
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
