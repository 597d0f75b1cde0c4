"""Running a tournament called `cup` from the command line."""

import shlex
from datetime import UTC, datetime

from tests.support.club import flat, offered

EIGHT = "Aki Ben Cho Dee Eve Fay Gen Hal"
FIRST = "Aki=45000 Ben=35000 Cho=25000 Dee=15000"  # +30, +10, -10 and -30 by the EMA's rules
SECOND = "Eve=50000 Fay=32000 Gen=28000 Hal=10000"  # +35, +7, -7 and -35
BY_HAND = "tournament seat cup --table Aki,Ben,Cho,Dee --table Eve,Fay,Gen,Hal"
SEATING = (f"tournament new cup {EIGHT} --rounds 3 --rules ema-2025", BY_HAND)

_LEDGERS = {}


def prepared(club, *lines):
    """A new ledger after these lines, which are run only the first time that they are asked for at that moment."""
    key = (datetime.now(UTC), lines)
    if key not in _LEDGERS:
        club.ok(*lines)
        _LEDGERS[key] = club.path.read_bytes()
    club.path.write_bytes(_LEDGERS[key])
    return club


def search_briefly(monkeypatch):
    """Eight players cannot avoid repeats, so the search for a plan without any would always run its full length."""
    monkeypatch.setattr("ledger.tournament.seating.fixed.SWAPS_WEIGHED", 5000)


def found(club, options="", players=EIGHT):
    if "--rounds" not in options:
        options += " --rounds 3"
    if "--rules" not in options:
        options += " --rules ema-2025"
    club.ok(f"tournament new cup {players} {options}")


def seat(club, options=""):
    return club.json(f"tournament seat cup {options}")["tables"]


def shown(club, options=""):
    return club.json(f"tournament show cup {options}")


def result(players, scores=(45000, 35000, 25000, 15000)):
    figures = [f"{player}={score}" for player, score in zip(players, scores, strict=True)]
    return f"result {shlex.join(figures)} --tournament cup"


def play(club, tables):
    for table in tables:
        club.ok(result(table))


def points(club, options=""):
    return club.points(f"--tournament cup {options}")


def refused(club, line, cause):
    """The commands that the refusal offers."""
    message = club.refused(line)
    assert cause in flat(message), message
    return offered(message)


def follow(club, line, cause, containing):
    """Runs the one offer that has these words, once each of the others has been tried on a copy of the ledger."""
    offers = [offer.replace("...", "why") for offer in refused(club, line, cause)]
    (chosen,) = [offer for offer in offers if containing in offer]
    for offer in offers:
        if offer != chosen:
            copy = club.beside("copy.db")
            copy.path.write_bytes(club.path.read_bytes())
            copy.ok(offer)
    return club.ok(chosen)


def entry(club, tag):
    """The club's last entry of that type, as `revoke` takes it."""
    tags = [own for (own,) in club.query("SELECT type FROM event WHERE stream = 0 ORDER BY seq")]
    return f"club.{len(tags) - tags[::-1].index(tag)}"
