"""The page's buttons, pressed without a browser."""

from uuid import uuid4

from tests.support.crawl import actions, client, rows, text_of


def _filled(action, typed):
    assert {field["path"] for field in action["fields"]} >= set(typed)
    first, *rest = action["commands"]
    return [first | typed, *rest]


class Tapped:
    """An entry on its way from a button to Confirm. `shown` is its last preview."""

    def __init__(self, page, seen, commands):
        self.page, self.entry = page, {"id": uuid4().hex, "commands": commands, "seen": seen}
        self.look()

    def look(self):
        self.reply = self.page.post("/api/entries", json=self.entry | {"preview": True})
        self.shown = text_of(self.reply.json)
        if self.reply.status_code == 200:
            self.entry |= {"seen": self.reply.json["seen"]}
            self.fingerprint = self.reply.json["fingerprint"]
        return self

    def confirm(self):
        """Gives `saved`, or `again` where the page would show the new preview."""
        reply = self.page.post("/api/entries", json=self.entry | {"confirmed": self.fingerprint})
        assert reply.status_code == 200 or reply.json.get("again"), reply.json
        return "saved" if reply.status_code == 200 else "again"

    def way_out(self, label, **typed):
        (action,) = [action for action in self.reply.json["actions"] if action["label"] == label]
        return Tapped(self.page, self.entry["seen"], _filled(action, typed))


class Screen:
    """A screen as it was when it was opened."""

    def __init__(self, club, route):
        self.page = client(club)
        self.json = self.page.get("/api/screen", query_string={"route": route}).json

    @property
    def labels(self):
        return [action["label"] for action in actions(self.json)]

    def tap(self, label, **typed):
        """Presses the first button whose label has these words. `typed` fills in its form."""
        action = next(action for action in actions(self.json) if label in action["label"])
        return self.enter(*_filled(action, typed))

    def undo(self, sentence, **typed):
        """Presses the undo beside the latest row that has these words."""
        row = next(row for row in rows(self.json) if sentence in row["label"])
        return self.enter(*_filled(row["side"], typed))

    def enter(self, *commands):
        return Tapped(self.page, self.json["seen"], list(commands))
