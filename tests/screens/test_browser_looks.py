"""Every screen and form, looked over at the width of a small phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.crawl import actions, client, crawl, enrich, hold_a_tournament
from tests.support.forms import main_button, submit
from tests.support.phone import TSUMO

ARRIVED = """async (route) => {
  const { state } = await import("./page.js");
  location.hash = `#/${route}`;
  while (state.route !== route || state.loading) await new Promise((done) => setTimeout(done, 5));
}"""
LOOK = """() => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  for (const folded of root.querySelectorAll("details")) folded.open = true;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const [texts, small, broken] = [[], [], []];
  while (walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    if (!data.trim() || parent.closest(".face")) continue;
    texts.push(data);
    if (!parent.getClientRects().length) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize) * (parent.getScreenCTM?.()?.a ?? 1);
    if (size < 11.95) small.push(`${parent.tagName} at ${size.toFixed(1)} px`);
    if (parent.closest(".seat")) continue; // which may be turned on its side
    for (const word of data.matchAll(/[A-Za-z]+|[0-9][0-9.]*[0-9]/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      const boxes = [...range.getClientRects()];
      const edge = (parent.closest("button > span, li, .headline") ?? root).getBoundingClientRect().right;
      if (boxes.at(-1).top - boxes[0].top > size / 2) broken.push(`${word[0]} is broken`);
      if (/^[0-9]/.test(word[0]) && boxes.at(-1).right > edge + 1) broken.push(`${word[0]} is cut off`);
    }
  }
  for (const one of root.querySelectorAll("[title], [placeholder]")) texts.push(one.title, one.placeholder);
  const scrolling = [root, ...root.querySelectorAll("*")].filter((one) => /auto|scroll/.test(getComputedStyle(one).overflowX));
  if (root === document.body) scrolling.push(document.documentElement);
  const wide = scrolling.filter((one) => one.scrollWidth > Math.min(one.clientWidth, 320));
  const named = (one) => `${one.tagName}.${one.className} scrolls sideways by ${one.scrollWidth - one.clientWidth} px`;
  return { text: texts.join("\\n"), faults: [...small, ...broken, ...wide.map(named)] };
}"""
# Options, commands, the head hash, entries' numbers, logins, rules' keys, tiles in letters, and dates in figures.
TERMINAL_WORDS = r".*(?:--[a-z]|`|\btenbou |Ledger head|club\.[0-9]|\(page\)|[a-z]_[a-z]|[0-9]{3}[mpsz]|[0-9]{4}-[0-9]{2}-[0-9]{2}).*"
ANSWERS = {
    "New game": {"East": "Fay", "South": "Gus", "West": "Hal"},
    "Another payment": {"Who paid": "Eve", "Whom": "Ben"},
    "Side bet": {"Who owes it": "Ben", "Who is owed it": "Aki"},
    "Transfer points": {"From": ["Aki"]},
    "Correct the seats": {"East": ["Ben"], "South": ["Aki"]},
    "Correct a name": {"Aki was really": "Fay"},
    "Resume from another position": {"Honba": "3"},
    "Date, label and guests": {"Label, if any": "final"},
}
BY_KIND = {"text": "Zed", "whole": "25000", "amount": "0.5", "date": "2025-03-01"}


class Inspection:
    """What is wrong with whatever the phone shows, by its kind and then by where it was first seen."""

    def __init__(self, one):
        self.one, self.faults, self.previews = one, {}, 0

    def look(self, place):
        seen = self.one.page.evaluate(LOOK)
        for fault in [*re.findall(TERMINAL_WORDS, seen["text"]), *seen["faults"]]:
            self.faults.setdefault(fault, place)

    def check(self):
        assert not self.faults, "\n".join(f"{place}: {fault}" for fault, place in self.faults.items())

    def answer(self, place):
        """A preview, or a refusal."""
        expect(self.one.sheet.locator('button:text-is("Confirm"), .refusal, .warning').first).to_be_visible()
        self.previews += self.one.sheet.get_by_text("Confirm", exact=True).count()
        self.look(f"{place}, answered")

    def follow(self, route, action):
        one, place = self.one, f"{route}: {action['label']}"
        button = one.main.get_by_title(action["label"]).first if action["icon"] else main_button(one, action["label"])
        button.dispatch_event("click")
        self.look(place)
        if action["commands"] and action["fields"]:
            names = iter(("Eve", "Fay", "Gus"))
            needed = [field for field in action["fields"] if not field["optional"] and field["value"] == ""]
            typed = {
                field["label"]: BY_KIND.get(field["kind"]) or next(names)
                for field in needed
                if field["kind"] != "choice"
            }
            if "East's score" in typed:
                typed["East's score"] = "55000"
            submit(one, typed | ANSWERS.get(action["label"], {}))
        if action["commands"]:
            self.answer(place)
        self.cancel()

    def cancel(self):
        self.one.sheet.get_by_text("Cancel", exact=True).dispatch_event("click")
        self.one.closed()


def test_no_screen_speaks_of_the_shell_or_is_too_wide_or_too_small(club, keeper):
    enrich(club)
    club.ok("rules m-league --set leftover_sticks=nobody --default", "members guest eve")
    one = keeper("", viewport={"width": 320, "height": 640})
    inspection, followed = Inspection(one), set()
    for route, screen in crawl(client(club)).items():
        one.page.evaluate(ARRIVED, route)
        inspection.look(route)
        for action in actions(screen):
            commands = tuple(command["command"] for command in action["commands"])
            kind = (
                commands,
                tuple(dict.fromkeys(field["path"] for field in action["fields"])),
                action["ending"] and action["label"],
            )
            if any(kind) and kind not in followed:
                followed.add(kind)
                inspection.follow(route, action)
    for route in ("nowhere", "game/9", "game/1/needs", "player/Zed", "standings?season=Spring", "verify"):
        one.page.evaluate(ARRIVED, route)
        inspection.look(route)

    one.page.evaluate(ARRIVED, "game/6")
    one.win("Ben", TSUMO)
    inspection.look("a tsumo")
    one.tap("Back")
    for label in ("Cho", "Another winner too", "[yakuman]", "Aki", "Tiles", "Yaku", "no chi, pon or open kan"):
        inspection.look(f"a win, before {label}")
        one.tap(label)
    one.yaku("tanyao")
    one.tap("Next: count the fu", "In the pair", "Anything else")
    expect(one.sheet.locator("footer button")).to_be_visible()
    inspection.look("a win's fu")
    one.sheet.locator("footer button").tap()
    inspection.look("a win's liability")
    one.tap("Nobody")
    inspection.answer("a double ron")
    assert inspection.previews > 25
    inspection.check()


@pytest.mark.parametrize(("build", "locale"), [(enrich, "ja-JP"), (hold_a_tournament, "en-GB")])
def test_japanese_and_a_tournament_fit_as_well(club, keeper, build, locale):
    build(club)
    inspection = Inspection(keeper("", viewport={"width": 320, "height": 640}, locale=locale))
    for route in crawl(client(club)):
        if not route.partition("?")[0].endswith(("/sheets", "/seating", "/wall", "/codes")):  # for paper and the room
            inspection.one.page.evaluate(ARRIVED, route)
            inspection.look(route)
    inspection.check()
