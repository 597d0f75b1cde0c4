// A secret comes once in a link, and is then kept out of the address bar. This runs while the page's words are fetched.

import { changeShared, state } from "./state.js";

const MOST_SECRETS = 4;

/** Earlier secrets are kept, so a watcher's link does not take away a scorekeeper's. */
function takeSecret() {
  if (!/^#[\w-]{16,}$/.test(location.hash)) return;
  const secret = location.hash.slice(1);
  changeShared("device", () => {
    state.device.secrets = [secret, ...state.device.secrets.filter((one) => one !== secret)].slice(0, MOST_SECRETS);
  });
  history.replaceState(null, "", location.pathname);
}

addEventListener("popstate", takeSecret);
takeSecret();
