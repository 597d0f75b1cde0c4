// Starting a game, counting the trays, and correcting a hand.

import { button, el, field, set, toggles } from "./dom.js";
import { anyOutcome } from "./outcomes.js";
import { ask } from "./server.js";
import { attempt, fail, propose, step } from "./sheet.js";

const WINDS = ["East", "South", "West", "North"];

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
      const filled = seats.map(({ input }, n) => input.value.trim() && input.value.trim() + (byResult ? `=${scores[n].input.value}` : ""));
      if (filled.slice(0, 3).includes("")) return fail("Fill in East, South and West at least.");
      const options = { rules: rules.value, label: label.input.value, sticks: byResult && sticks.input.value };
      const given = Object.entries(options).flatMap(([name, value]) => (value ? [`--${name}`, value] : []));
      propose({ seen: lobby.seen }, [byResult ? "result" : "new", ...filled.filter(Boolean), ...given], byResult ? "Check the result" : "Check the seats");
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
  const words = () => ["count", ...table.seats.map(({ name }, seat) => `${name}=${trays[seat].input.value}`)];
  step(
    "What is in each tray?",
    trays.map(({ node }) => node),
    el("footer", button("Check", () => propose(table, words(), "The count"), "primary")),
  );
}

export function amend(table, hand) {
  const riichi = new Set(table.hands[hand - 1].riichi);
  const reason = field("Why is it being corrected?", { maxLength: 500, autocapitalize: "sentences" });

  function withReason(words) {
    const finish = () =>
      reason.input.value.trim()
        ? propose(table, [...words, "--reason", reason.input.value], "Before and after")
        : fail("Say why. It is kept with the correction.");
    step(`Hand ${hand}`, reason.node, el("footer", button("Preview", finish, "primary")));
  }

  const declared = () => (riichi.size ? [...riichi] : ["none"]).flatMap((name) => ["--riichi", name]);
  step(
    `Correct hand ${hand}`,
    el("p.quiet", `It stands as: ${table.hands[hand - 1].text}`),
    el("h2", "Who was in riichi?"),
    toggles(table.seats.map(({ name }) => name), riichi),
    el("h2", "How did it end?"),
    anyOutcome({ table, riichi, hand, finish: (words) => withReason(["amend", String(hand), words, ...declared()]) }),
    button("It never happened: void it", () => withReason(["void", String(hand)]), "wide"),
  );
}
