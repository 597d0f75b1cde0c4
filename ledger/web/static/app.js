// Which screen is shown, and keeping it up with the ledger.

import { compass } from "./compass.js";
import { blocks, button, clearNotice, el, link, notice } from "./dom.js";
import { amend, count, newGame } from "./forms.js";
import { ask, takeSecret } from "./server.js";

const PULSE = 800; // milliseconds between looks at the ledger
const main = document.querySelector("main");
let [head, keeper, latest, shown] = [null, false, 0, ""];
let drawLatest = () => null;

/** A timer may ask for this long after it was set, so it draws what came last. */
function redraw() {
  main.replaceChildren(drawLatest());
}

function page(back, title, ...content) {
  return el("div.page", el("header", back, el("h1", title)), content.flat());
}

function lobby({ games }) {
  const listed = (state) =>
    games
      .filter((game) => game.state === state)
      .map(({ game, players, label, date }) => link([el("small", [`Game ${game}`, date, label].filter(Boolean).join(" · ")), players.join(", ")], `game/${game}`, "listed"));
  const section = (title, links) => links.length > 0 && el("section", el("h2", title), links);
  return page(
    null,
    "Tenbou",
    el(
      "div.choices",
      keeper && button("New game", () => newGame(false), "primary"),
      keeper && button("Game by final scores", () => newGame(true)),
      games.length > 0 && [link("Standings", "club/standings"), link("Settle the evening", "club/settle")],
    ),
    section("Being played", listed("open")),
    section("Finished", listed("finished")),
    games.length === 0 && el("p.quiet", "No game has been played yet."),
  );
}

function gamePage(view, hand, table, { html }) {
  const route = `game/${table.game}`;
  if (view === "hand") {
    const correct = keeper && el("footer", button("Correct this hand", () => amend(table, Number(hand)), "primary"));
    return page(link("Log", `${route}/log`), `Hand ${hand}`, blocks(html), correct);
  }
  const content = blocks(html);
  for (const row of view === "log" ? content.querySelectorAll("tbody tr") : []) {
    const number = row.cells[0].textContent;
    if (!/^\d+$/.test(number)) continue;
    row.cells[0].replaceChildren(link(number, `${route}/hand/${number}`));
    row.onclick = () => (location.hash = `#/${route}/hand/${number}`);
  }
  return page(
    link("Table", route),
    { log: "Log", audit: "Audit", needs: "Who needs what" }[view],
    content,
    view === "log" && table.hands.length > 0 && el("p.quiet", "Tap a hand for its arithmetic, or to correct it."),
    view === "audit" && keeper && !table.by_result && el("footer", button("Count the sticks", () => count(table), "primary")),
  );
}

function clubPage(view, { html }) {
  const tabs = Object.entries({ standings: "All games", evening: "Last evening", settle: "Settle" });
  const nav = el("nav", tabs.map(([name, label]) => link(label, `club/${name}`, name === view ? "primary" : "")));
  return page(link("Games", ""), view === "settle" ? "Settlement" : "Standings", nav, blocks(html));
}

/** What the address asks for: the requests to make, and how to draw their answers. */
function screen() {
  const [, kind, id, view, hand] = location.hash.split("/").map(encodeURIComponent);
  if (kind === "club") return [[`club/${id}`], (answer) => clubPage(id, answer)];
  if (kind !== "game") return [["games"], lobby];
  if (view) return [[`games/${id}`, `games/${id}/${view}?hand=${hand ?? ""}`], (...answers) => gamePage(view, hand, ...answers)];
  return [[`games/${id}`], (table) => compass(table, keeper, redraw)];
}

/** Leaves the screen alone if nothing on it changed, so that another table's entry cannot swallow a tap. */
async function refresh() {
  const [mine, [paths, draw]] = [++latest, screen()];
  try {
    const answers = await Promise.all(paths.map((path) => ask(path)));
    const now = JSON.stringify([location.hash, keeper, answers]);
    if (mine !== latest || now === shown) return;
    shown = now;
    drawLatest = () => draw(...answers);
    redraw();
  } catch (error) {
    if (mine !== latest) return;
    if (!error.status) return (head = null); // the next pulse tries again
    shown = "";
    drawLatest = () => page(link("Games", ""), "Tenbou", el("p.warning", error.message));
    redraw();
  }
}

async function follow() {
  try {
    const pulse = await ask("pulse");
    clearNotice("connection");
    if (pulse.head !== head || pulse.keeper !== keeper) {
      ({ head, keeper } = pulse);
      await refresh();
    }
  } catch (error) {
    head = null;
    notice(`${error.message}${main.hasChildNodes() ? " What you see may be out of date." : ""}`, "connection");
  }
  setTimeout(follow, PULSE);
}

addEventListener("hashchange", () => (takeSecret(), scrollTo(0, 0), refresh()));
addEventListener("saved", refresh);
takeSecret();
follow();
