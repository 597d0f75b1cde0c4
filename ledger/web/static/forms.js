// Starting a game, counting the trays, and correcting a hand.

import { button, el, field, set, toggles } from "./dom.js";
import { anyOutcome } from "./outcomes.js";
import { ask } from "./server.js";
import { attempt, fail, propose, step } from "./sheet.js";

const WINDS = ["East", "South", "West", "North"];

/** A typed whole number, or NaN. */
function figure({ input }) {
  const text = input.value.normalize("NFKC").replace(/[▲△−]/, "-").replace(/[,\s]/g, "");
  return /^[-+]?\d{1,9}$/.test(text) ? Number(text) : NaN;
}

const allFigures = (figures) => figures.every(([, points]) => !Number.isNaN(points));

/** A phone's number pad has no minus sign, so a button gives it. */
function scoreField(label) {
  const { input, node } = field(label, { inputMode: "numeric" });
  const negate = () => (input.value = input.value.startsWith("-") ? input.value.slice(1) : `-${input.value}`);
  return { input, node: el("div.row", node, set(button("±", negate), { ariaLabel: `Change the sign of ${label}` })) };
}

/** A new game, or `byResult`, a game by its final scores. */
export function newGame(byResult, players = []) {
  return attempt(async () => {
    const lobby = await ask("games");
    const seats = WINDS.map((wind, seat) => field(wind, { value: players[seat] ?? "", maxLength: 40, autocapitalize: "words" }));
    seats[3].input.placeholder = "none if three play";
    const scores = WINDS.map((wind) => scoreField(`${wind}'s score`));
    const sticks = field("Riichi sticks left on the table", { inputMode: "numeric", placeholder: "0" });
    const label = field("Label, if any", { maxLength: 80 });
    const club = new Option(`The club's (${lobby.rules})`, "");
    const rules = el("select", club, lobby.presets.map((name) => new Option(name)));

    function seat(name) {
      const own = seats.find(({ input }) => input.value === name);
      const free = seats.find(({ input }) => !input.value.trim());
      if (own ?? free) (own ?? free).input.value = own ? "" : name;
    }

    function finish() {
      const names = seats.map(({ input }) => input.value.trim());
      if (names.slice(0, 3).includes("")) return fail("Fill in East, South and West at least.");
      const players = names.filter(Boolean);
      const setup = { rules: rules.value || null, label: label.input.value };
      if (!byResult) return propose({ seen: lobby.seen }, { command: "new", players, ...setup }, "Check the seats");
      const figures = players.map((player, n) => [player, figure(scores[n])]);
      const left = sticks.input.value.trim() ? figure(sticks) : 0;
      if (!allFigures(figures) || Number.isNaN(left)) return fail("Write each figure in digits.");
      propose({ seen: lobby.seen }, { command: "result", figures, sticks: left, ...setup }, "Check the result");
    }

    step(
      byResult ? "A game by its final scores" : "New game",
      lobby.members.length > 0 && el("p.quiet", "Tap members in seat order, or type a name."),
      el("div.members", lobby.members.map((name) => button(name, () => seat(name)))),
      seats.map(({ node }, n) => (byResult ? el("div.row.even", node, scores[n].node) : node)),
      byResult && sticks.node,
      el("label.field", el("span", "Rules"), rules),
      label.node,
      el("footer", button("Next", finish, "primary")),
    );
  });
}

export function count(table) {
  const trays = table.seats.map(({ name }) => scoreField(name));
  function check() {
    const counted = table.seats.map(({ name }, seat) => [name, figure(trays[seat])]);
    if (!allFigures(counted)) return fail("Write each figure in digits.");
    propose(table, { command: "count", trays: counted }, "The count");
  }
  step(
    "What is in each tray?",
    trays.map(({ node }) => node),
    el("footer", button("Check", check, "primary")),
  );
}

export function amend(table, hand) {
  const riichi = new Set(table.hands[hand - 1].riichi);
  const reason = field("Why is it being corrected?", { maxLength: 500, autocapitalize: "sentences" });

  function withReason(command) {
    const finish = () =>
      reason.input.value.trim()
        ? propose(table, { ...command, reason: reason.input.value }, "Before and after")
        : fail("Say why. It is kept with the correction.");
    step(`Hand ${hand}`, reason.node, el("footer", button("Preview", finish, "primary")));
  }

  step(
    `Correct hand ${hand}`,
    el("p.quiet", `It stands as: ${table.hands[hand - 1].text}`),
    el("h2", "Who was in riichi?"),
    toggles(table.seats.map(({ name }) => name), riichi),
    el("h2", "How did it end?"),
    anyOutcome({ table, riichi, hand, finish: (entry) => withReason({ command: "amend", hand, entry: { ...entry, riichi: [...riichi] } }) }),
    button("It never happened: void it", () => withReason({ command: "void-hand", hand }), "wide"),
  );
}
