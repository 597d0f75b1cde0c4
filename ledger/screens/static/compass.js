// The table: the seats around the round, each facing its own player.

import { nothingTold, propose } from "./actions.js";
import { countdown } from "./countdown.js";
import { button, el, set } from "./dom.js";
import { go, push } from "./navigation.js";
import { entryOf, post } from "./outbox.js";
import { actionButton } from "./parts.js";
import { change, changeShared, state } from "./state.js";
import { _ } from "./words.js";

const SIDES = ["bottom", "right", "top", "left"];
const KANJI = "東南西北";
const GAPS_SHOWN = 5000; // milliseconds
const ON_THE_TABLE = "(pointer: coarse), (max-width: 600px)"; // a phone or a tablet, and not a desk
let gapsTimer = 0;

/**
 * @param {View} view
 * @param {Table} table
 */
export function compass(view, table) {
  const upright = state.device.upright ?? !(table.scoring && matchMedia(ON_THE_TABLE).matches);
  const turn = () => changeShared("device", () => (state.device.turn = (state.device.turn + 1) % SIDES.length));
  const middle = set(button([el("b", table.round), el("span", table.honba), el("span", table.sticks)], turn, "middle"), { title: _("Turn the table") });
  const facing = button(upright ? _("Face each") : _("Upright"), () => changeShared("device", () => (state.device.upright = !upright)));
  const actions = view.parts.flatMap((part) => (part.type === "actions" ? part.actions : []));
  return el(
    "div.table",
    el("header", view.back && actionButton(view.back), el("p.quiet", el("b", `${view.title} `), table.last && _("Last: {entry}", { entry: table.last })), facing),
    table.disputed && button(_("Something is open: see the audit"), () => go(`game/${table.ending.game}/audit`), "open"),
    table.hands_left ? el("p.status", table.hands_left) : view.parts.map((part) => part.type === "countdown" && countdown(part)),
    el("div.felt", el(`div.compass.${upright ? "upright" : ""}`, table.seats.map((_, index) => seat(view, table, index)), middle)),
    el("nav.actions.tabs", actions.map(actionButton)),
  );
}

/**
 * @param {View} view
 * @param {Table} table
 * @param {number} index
 */
function seat(view, table, index) {
  const { name, wind, windName, score } = table.seats[index];
  const { ending } = table;
  const from = state.gapsFrom === index ? null : state.gapsFrom;
  const gap = from === null ? null : score - table.seats[from].score;
  const declared = ending.riichi.includes(name);
  const waiting = !declared && isWaiting(ending.game, name);
  const riichi = set(button(_("Riichi"), () => tapRiichi(view, ending, name)), { ariaPressed: String(declared), disabled: waiting });
  const win = button(_("Win"), () => push({ kind: "from", told: nothingTold({ ...ending }), winner: name }), "primary");
  const node = el(
    `section.seat.${SIDES[(index + state.device.turn) % SIDES.length]}`,
    el("div.stick"),
    el("div.who", set(el("b.wind", KANJI[wind], windName[0] !== KANJI[wind] && el("small", windName[0])), { title: windName }), set(el("span.name", name), { title: name })),
    set(button(gap === null ? score : `${gap > 0 ? "+" : ""}${gap}`, () => showGaps(index), `score.${sign(gap ?? Math.min(score, 0))}`), { title: _("Show the gaps") }),
    table.scoring && el("div.calls", riichi, win),
  );
  node.classList.toggle("dealer", wind === 0);
  node.classList.toggle("declared", declared);
  node.classList.toggle("waiting", waiting);
  node.dataset.name = name;
  return node;
}

/** @param {number} figure */
function sign(figure) {
  return ["loss", "", "gain"][Math.sign(figure) + 1];
}

/**
 * @param {number} game
 * @param {string} name
 */
function isWaiting(game, name) {
  return state.outbox.some(({ commands: [first], refused }) => !refused && first.command === "riichi" && first.game === game && first.players.includes(name));
}

/**
 * One tap declares it, with no preview: the stick on the table is its confirmation. Taking it back is asked about.
 * @param {View} view
 * @param {Ending} ending
 * @param {string} name
 */
function tapRiichi(view, ending, name) {
  if (ending.riichi.includes(name)) propose(_("Take back {player}'s riichi", { player: name }), ending.take_back[name]);
  else post(entryOf(_("{player}'s riichi", { player: name }), [{ command: "riichi", game: ending.game, players: [name] }], view.seen));
}

/** @param {number} from */
function showGaps(from) {
  clearTimeout(gapsTimer);
  gapsTimer = setTimeout(() => change(() => (state.gapsFrom = null)), GAPS_SHOWN);
  change(() => (state.gapsFrom = state.gapsFrom === from ? null : from));
}
