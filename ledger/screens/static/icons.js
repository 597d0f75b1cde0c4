// The page's few icons, each a path in a square of 24.

/** @type {Record<string, string>} */
const PATHS = {
  back: "M15 5l-7 7 7 7",
  onward: "M9 6l6 6-6 6",
  menu: "M4 7h16M4 12h16M4 17h16",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  search: "M16 16l4.5 4.5M4 11a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
  table: "M7 3h10a4 4 0 0 1 4 4v10a4 4 0 0 1-4 4H7a4 4 0 0 1-4-4V7a4 4 0 0 1 4-4M9 7h6M9 17h6M7 9v6M17 9v6",
  games: "M9 6h11M9 12h11M9 18h11M4.5 6h.01M4.5 12h.01M4.5 18h.01",
  standings: "M9 20V5h6v15M3 20v-9h6M15 14h6v6M2 20h20",
  money: "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M9.5 9.5h5v5h-5z",
  members: "M5.5 8a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M2.5 20a6.5 6.5 0 0 1 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18 14.5a6.5 6.5 0 0 1 3.5 5.5",
};

/**
 * A picture, from markup of the page's own.
 * @param {string} className
 * @param {string} size
 * @param {string} markup
 */
export function picture(className, size, markup) {
  const holder = document.createElement("template");
  holder.innerHTML = `<svg class="${className}" viewBox="0 0 ${size}" aria-hidden="true">${markup}</svg>`;
  return /** @type {Element} */ (holder.content.firstElementChild);
}

/** @param {string} name */
export function icon(name) {
  return picture("icon", "24 24", `<path d="${PATHS[name]}"/>`);
}
