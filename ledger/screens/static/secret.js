// A secret comes once in a link, and is then kept out of the address bar. This runs while the page's words are fetched.

import { changeShared, state } from "./state.js";

const MOST_SECRETS = 4;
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
  changeShared("device", () => {
    const { secrets } = state.device;
    const all = given.startsWith("~") ? [...secrets, ...given.slice(1).split("~")] : [given, ...secrets];
    state.device.secrets = [...new Set(all)].slice(0, MOST_SECRETS);
  });
  offerToTheHomeScreen();
  return true;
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
if (!takeFromTheAddress()) offerToTheHomeScreen();
