// The table: four seats around the round, each facing its own player.

import { button, el, link, notice, set } from "./dom.js";
import { count, newGame } from "./forms.js";
import { abort, chombo, draw, win } from "./outcomes.js";
import { ask } from "./server.js";
import { close, propose, saved, step } from "./sheet.js";

const SIDES = ["bottom", "right", "top", "left"];
const KANJI = { East: "東", South: "南", West: "西", North: "北" };
const GAPS_SHOWN = 5000; // milliseconds
const ON_THE_TABLE = "(pointer: coarse), (max-width: 600px)"; // a phone or a tablet, and not a desk
const view = { gapsFrom: null, timer: 0, turn: 0, upright: null };

export function compass(table, keeper, redraw) {
  const playing = keeper && table.state === "open";
  const upright = view.upright ?? !(keeper && matchMedia(ON_THE_TABLE).matches);
  const entry = () => ({
    table,
    riichi: new Set(table.seats.filter((seat) => seat.riichi).map((seat) => seat.name)),
    finish: (command) => propose(table, command),
  });

  function showGaps(from) {
    clearTimeout(view.timer);
    view.gapsFrom = view.gapsFrom === from ? null : from;
    if (view.gapsFrom !== null) view.timer = setTimeout(() => showGaps(from), GAPS_SHOWN);
    redraw();
  }

  const seats = table.seats.map((seat, index) => {
    const gap = view.gapsFrom !== null && view.gapsFrom !== index && seat.score - table.seats[view.gapsFrom]?.score;
    const figure = gap === false ? (seat.score ?? seat.points) : `${gap > 0 ? "+" : ""}${gap}`;
    const wind = table.state === "open" ? set(el("b.wind", KANJI[seat.wind], el("small", seat.wind[0])), { title: seat.wind }) : el("b.wind", seat.place);
    const node = el(
      `section.seat.${SIDES[(index + view.turn) % 4]}`,
      el("div.stick"),
      el("div.who", wind, set(el("span.name", seat.name), { title: seat.name })),
      set(button(String(figure), () => seat.score !== null && showGaps(index), gap === false ? "score" : "score.gap"), { title: "Show the gaps" }),
      seat.points && seat.score !== null && el("div.points", seat.points),
      playing && el("div.calls", set(button("Riichi", (event) => riichi(table, seat.name, event.target)), { disabled: seat.riichi }), button("Win", () => win(entry(), seat.name), "primary")),
    );
    node.classList.toggle("dealer", table.state === "open" && seat.wind === "East");
    node.classList.toggle("declared", table.state === "open" && seat.riichi);
    node.dataset.name = seat.name;
    return node;
  });

  const sticks = `${table.sticks} ${table.sticks === 1 ? "stick" : "sticks"}`;
  const middle = table.state === "open" ? [el("b", table.round), el("span", `${table.honba} honba`), el("span", sticks)] : [el("b", table.state === "void" ? "Void" : "Final")];
  const turn = set(button(middle, () => ((view.turn += 1), redraw()), "middle"), { title: "Turn the table" });

  function more() {
    const go = (label, route) => set(link(label, route), { onclick: close });
    step(
      `Game ${table.game}`,
      el(
        "div.choices.tall",
        playing && table.offers.abort && button("Abortive draw", () => abort(entry())),
        playing && button("Chombo", () => chombo(entry())),
        playing && button("End the game now", () => propose(table, { command: "end" }, "End the game")),
        keeper && !table.by_result && button("Count the sticks", () => count(table)),
        table.state === "open" && go("Who needs what", `game/${table.game}/needs`),
        go("Audit", `game/${table.game}/audit`),
        go("Standings", "club/standings"),
        go("Settle the evening", "club/settle"),
        keeper && button("New game", () => newGame(false)),
        keeper && button("Game by final scores", () => newGame(true)),
        button(upright ? "Face each player" : "All upright", () => ((view.upright = !upright), close(), redraw())),
      ),
    );
  }

  const latest = table.state === "finished" ? `Over: ${table.over}` : table.last && `Last: ${table.last}`;
  return el(
    "div.table",
    el("header", link("Games", ""), el("p.quiet", el("b", `Game ${table.game} `), latest)),
    el("div.felt", el(`div.compass.${upright ? "upright" : ""}`, seats, turn)),
    el(
      "nav",
      playing && button("Draw", () => draw(entry())),
      keeper && !playing && button("Next game", () => newGame(false, table.seats.map((seat) => seat.name))),
      keeper && button("Undo", () => propose(table, { command: "undo" }, "Undo")),
      link("Log", `game/${table.game}/log`),
      button("More", more),
    ),
  );
}

/** One tap, with no preview. The stick on the table is its confirmation. */
async function riichi(table, name, tapped) {
  tapped.disabled = true;
  try {
    notice("");
    saved(await ask("entries", { seen: table.seen, command: { command: "riichi", game: table.game, players: [name] } }));
  } catch (error) {
    const why = error.status === 409 ? "The table changed first. Tap again if the stick is not shown." : error.message;
    notice(`${name}'s riichi ${error.status ? "was not" : "may not be"} saved. ${why}`);
    tapped.disabled = false;
  }
}
