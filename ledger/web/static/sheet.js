// The sheet that an entry is made on: its steps, the preview, and saving.

import { blocks, button, el, set } from "./dom.js";
import { ask } from "./server.js";

const dialog = document.querySelector("dialog");
const SETTLING = 250; // milliseconds in which a second tap cannot land on the next step
let steps = [];

function draw() {
  const { title, content } = steps.at(-1);
  const back = steps.length > 1 && button("Back", () => (steps.pop(), draw()));
  dialog.replaceChildren(el("header", back, el("h1", title), button("Cancel", close)), el("div.step", content));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  dialog.classList.add("settling");
  setTimeout(() => dialog.classList.remove("settling"), SETTLING);
}

/** Earlier steps are kept as they were, so Back finds whatever was typed. */
export function step(title, ...content) {
  if (!dialog.open) steps = [];
  steps.push({ title, content: content.flat() });
  draw();
}

export function close() {
  dialog.close();
}

export function fail(text, ...ways) {
  dialog.querySelector(".failure")?.remove();
  const failure = set(el("div.failure", el("p", text), ways), { role: "alert" });
  dialog.querySelector(".step").prepend(failure);
  failure.scrollIntoView({ block: "center" });
}

let busy = false;

/** Runs one request at a time, and shows its failure on the step that made it. */
export async function attempt(work, failed = (error) => fail(error.message)) {
  if (busy) return;
  busy = true;
  try {
    dialog.querySelector(".failure")?.remove();
    await work();
  } catch (error) {
    if (!dialog.open) step("Not saved");
    await failed(error);
  } finally {
    busy = false;
  }
}

/** Shows what an entry would do, and saves it on Confirm. `at` is the game, and how much of it was seen. */
export function propose(at, command, title = "Check the payments") {
  const entry = { seen: at.seen, command: { ...command, ...(at.game && { game: at.game }) } };
  const failed = (error) => (error.status === 409 ? moved(at, command, title, error) : unsaved(at, error));
  return attempt(async () => {
    const preview = await ask("entries", { ...entry, preview: true });
    const save = () => attempt(async () => saved(await ask("entries", entry)), failed);
    step(title, blocks(preview.html), el("footer", button("Confirm", save, "primary")));
  }, failed);
}

export function saved(reply) {
  close();
  location.hash = `#/game/${reply.game}`;
  dispatchEvent(new Event("saved"));
}

const REASONED = ["amend", "amend-result", "insert", "void-hand", "void-game", "revise", "ruling", "set-count-aside", "let-result-stand", "dispute"];
const needsReason = (command) => REASONED.includes(command.command) && !command.reason;

function unsaved(at, error) {
  const again = "This may not be saved. Try again: it cannot be counted twice.";
  const ready = (error.fixes ?? []).filter(({ command }) => command.game === at.game && !needsReason(command));
  const ways = ready.map(({ label, command }) => button(label, () => propose(at, command, label)));
  fail(error.status ? `Not saved. ${error.message}` : `${error.message} ${again}`, ...ways);
}

/** Another phone, or this one's lost request, got there first. Only a person can say whether it was the same hand. */
async function moved(at, command, title, error) {
  const now = await ask(at.game ? `games/${at.game}` : "games").catch(() => at);
  fail(
    now.last ? `Not saved now, because this was entered in the meantime: ${now.last}` : `Not saved now. ${error.message}`,
    button("It is in already", close, "primary"),
    button("Mine is another entry", () => propose({ game: at.game, seen: now.seen }, command, title)),
  );
}
