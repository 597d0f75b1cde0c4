// A secret comes once in a link, and is then kept out of the address bar.

import { changeShared, state } from "./state.js";

/** @type {Record<string, number>} Keys to a round's table, codes that watch a tournament, and other links. */
const MOST_KEPT = { r: 3, t: 1, "": 4 };
const TABLES_CODE = /^t[1-9]\d*-[0-9a-f]{12}-[0-9a-f]{32}$/;
const OF_A_TOURNAMENT = /^(r|t)\d+-(t\d+-)?[0-9a-f]{12}-[0-9a-f]{32}$/;
const manifest = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=manifest]"));
const manifestUrl = manifest.href;

/** The link that lets another browser do what this one may. */
export function ownLink() {
  return `${location.origin}${location.pathname}#${state.device.secrets.map((secret) => `~${secret}`).join("")}`;
}

/**
 * Earlier secrets are kept, so a watcher's link does not take away a scorekeeper's. Those of an `ownLink` come after
 * them, since the home screen opens that link each time.
 * @param {string} link
 */
export function takeSecrets(link) {
  const [, given] = link.trim().match(/#([\w-]{16,}|(?:~[\w-]{16,})+)$/) ?? [];
  if (!given) return false;
  if (TABLES_CODE.test(given)) state.code = given;
  else keep((secrets) => (given.startsWith("~") ? [...secrets, ...given.slice(1).split("~")] : [given, ...secrets]));
  return true;
}

/**
 * A table's code is never stored, so that it opens the table only in the round in which it was scanned.
 * @param {string[]} keys What the ledger gave for it.
 */
export function tradeCode(keys) {
  state.code = "";
  keep((secrets) => [...keys, ...secrets]);
}

/**
 * The latest of each kind are kept, so that a code pushes out no link.
 * @param {(secrets: string[]) => string[]} withNew
 */
function keep(withNew) {
  const kind = (/** @type {string} */ secret) => secret.match(OF_A_TOURNAMENT)?.[1] ?? "";
  changeShared("device", () => {
    const all = [...new Set(withNew(state.device.secrets))].filter((secret) => !TABLES_CODE.test(secret));
    state.device.secrets = all.filter((secret, n) => all.slice(0, n).filter((other) => kind(other) === kind(secret)).length < MOST_KEPT[kind(secret)]);
  });
  offerToTheHomeScreen();
}

/** An iPhone gives a page on its home screen a storage of its own, so the address that it opens has to bring the secrets. */
async function offerToTheHomeScreen() {
  const own = await fetch(manifestUrl).then((response) => response.json(), () => null);
  if (!own || state.device.secrets.length === 0) return;
  const absolute = (/** @type {string} */ path) => new URL(path, manifestUrl).href;
  const icons = own.icons.map((/** @type {{ src: string }} */ one) => ({ ...one, src: absolute(one.src) }));
  const withSecrets = { ...own, icons, id: absolute(own.scope), scope: absolute(own.scope), start_url: ownLink() };
  manifest.href = `data:application/manifest+json,${encodeURIComponent(JSON.stringify(withSecrets))}`;
}

function takeFromTheAddress() {
  const taken = takeSecrets(location.hash);
  if (taken) history.replaceState(null, "", location.pathname);
  return taken;
}

addEventListener("popstate", takeFromTheAddress);
if (!takeFromTheAddress()) keep((secrets) => secrets);
