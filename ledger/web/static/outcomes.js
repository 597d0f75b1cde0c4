// Entering how a hand ended. Each form only gathers a command; the server knows the rules.
// `entry` is { table, riichi, hand, finish }: `hand` is set when an earlier hand is being amended.

import { button, el, field, toggles } from "./dom.js";
import { ask } from "./server.js";
import { attempt, step } from "./sheet.js";

const names = (entry) => entry.table.seats.map((seat) => seat.name);

/** What was really paid: one figure from the discarder, or a tsumo's call. */
function payments(text, byRon) {
  const figures = (text.normalize("NFKC").replaceAll(",", "").match(/\d+/g) ?? []).map(Number);
  if (figures.length === 0) return [];
  if (byRon) return figures.map((points) => ({ type: "points", points }));
  return [{ type: "call", each: Math.min(...figures), dealer: Math.max(...figures) }];
}

function choose(title, choices, then, ...more) {
  step(title, el("div.choices.tall", choices.map((choice) => button(choice, () => then(choice)))), more);
}

export function win(entry, winner) {
  const others = names(entry).filter((name) => name !== winner);
  const tsumo = button("Self-draw (tsumo)", () => value(entry, { winner, wins: [] }), "wide");
  choose(`${winner} won. From whom?`, others, (from) => value(entry, { winner, from, wins: [] }), tsumo);
}

/** `wins` are the winners and values before this one, in a double or triple ron. */
function value(entry, { winner, from, wins }) {
  const query = new URLSearchParams({ winner, ...(from ? {} : { tsumo: 1 }), ...(entry.hand && { hand: entry.hand }) });
  return attempt(async () => {
    const { cells, dealer } = await ask(`games/${entry.table.game}/grid?${query}`);
    const [flags, liable] = [(entry.flags ??= new Set()), (entry.liable ??= new Set())];
    const [riichiTile, another] = ["On the riichi tile", "Another winner too"];
    const paid = field("What was really paid, if it was not what was due", { placeholder: "3900, or 1000/2000" });
    const rest = names(entry).filter((name) => ![winner, from, ...wins.map(([one]) => one)].includes(name));
    flags.delete(another);
    if (!entry.riichi.has(from)) flags.delete(riichiTile);

    function picked(text) {
      const all = [...wins, [winner, text]];
      if (flags.has(another)) {
        return choose("Who else won?", rest, (next) => value(entry, { winner: next, from, wins: all }));
      }
      const won = all.map(([player, value]) => ({ player, value }));
      const how = from ? { command: "ron", wins: won, discarder: from, riichi_tile: flags.has(riichiTile) } : { command: "tsumo", win: won[0] };
      entry.finish({ ...how, pao: [...liable].at(-1) ?? "", paid: payments(paid.input.value, Boolean(from)) });
    }

    const offered = [
      entry.riichi.has(from) && riichiTile,
      from && entry.table.offers.multi_ron && rest.length > 0 && another,
    ];
    const typed = field("Or type it: han and fu, points, yaku or tiles", { placeholder: "riichi,pinfu,dora2" });
    typed.input.onkeydown = (event) => event.key === "Enter" && picked(typed.input.value.trim());
    step(
      `${winner}${dealer ? " (dealer)" : ""}: ${from ? `ron from ${from}` : "tsumo"}`,
      toggles(offered.filter(Boolean), flags),
      grid(cells, picked),
      el("div.row", typed.node, button("Use", () => picked(typed.input.value.trim()))),
      el(
        "details",
        el("summary", "Liability, or a wrong payment"),
        entry.table.offers.pao && [el("p", "Who is liable (pao)?"), toggles(names(entry).filter((name) => name !== winner), liable)],
        paid.node,
      ),
    );
  });
}

function grid(cells, picked) {
  function cell({ value, han, fu, limit, call }) {
    if (!call) return el("span");
    const node = button([el("small", fu ? `${han} han ${fu} fu` : limit), call.replace("all", " all")], () => picked(value));
    node.dataset.value = value;
    node.classList.toggle("limit", Boolean(limit));
    return node;
  }
  const part = (keep, classes = "") => el(`div.grid.${classes}`, cells.filter(keep).map(cell));
  return [
    part(({ fu }) => fu && fu <= 50),
    part(({ fu }) => !fu, "limits"),
    part(({ fu }) => fu > 50 && fu <= 70),
    el("details", el("summary", "80 fu and more"), part(({ fu }) => fu > 70)),
  ];
}

export function draw(entry) {
  const [tenpai, nagashi] = [new Set(entry.riichi), new Set()];
  const finish = () => {
    const dead = [...entry.riichi].filter((name) => !tenpai.has(name));
    const listed = names(entry).filter((name) => tenpai.has(name));
    entry.finish({ command: "draw", tenpai: listed, nagashi: [...nagashi], dead });
  };
  step(
    "Draw: who was tenpai?",
    toggles(names(entry), tenpai),
    entry.riichi.size > 0 && el("p.quiet", "Leave out a player in riichi only if their hand was dead."),
    entry.table.offers.nagashi && el("details", el("summary", "Nagashi mangan"), toggles(names(entry), nagashi)),
    el("footer", button("Next", finish, "primary")),
  );
}

export function abort(entry) {
  const kinds = ["nine terminals", "four winds", "four riichi", "four kans", "triple ron"];
  choose("Which abortive draw?", kinds, (kind) => entry.finish({ command: "abort", kind: kind.replace(" ", "-") }));
}

export function chombo(entry) {
  choose("Whose chombo?", names(entry), (name) => entry.finish({ command: "chombo", player: name }));
}

export function anyOutcome(entry) {
  return el(
    "div.choices",
    names(entry).map((name) => button(`${name} won`, () => win(entry, name))),
    button("Draw", () => draw(entry)),
    entry.table.offers.abort && button("Abortive draw", () => abort(entry)),
    button("Chombo", () => chombo(entry)),
  );
}
