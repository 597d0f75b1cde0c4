"""The words of a tournament's command become its typed value."""

import re
from typing import Any, get_args

from ledger.core.figures import whole
from ledger.core.grammar import Words
from ledger.core.language import _, one_of
from ledger.core.refusal import Refusal
from ledger.core.words import fold, quoted
from ledger.tournament import commands
from ledger.tournament.commands import AnyTournamentCommand, Entrant


def tournament_command(words: Words) -> AnyTournamentCommand:
    name, *args = words.args
    match words.verb.removeprefix("tournament "):
        case "new":
            words.needed("rounds")
            return commands.NewTournament(name, _entrants(words), **_settings(words))
        case "set":
            return commands.SetTournament(name, words.optional("reason"), **_settings(words))
        case "join":
            return commands.JoinTournament(name, _entrants(words))
        case "withdraw":
            return commands.Withdraw(name, tuple(args))
        case "seat":
            tables = tuple(tuple(map(str.strip, re.split("[,、]", table))) for table in words.every("table"))
            if tables and "by-rank" in words:
                raise words.misspelt(_("Give --{on} or --{off}, not both.", on="table", off="by-rank"))
            fill_ins = words.every("fill-in")
            return commands.SeatRound(name, "by-rank" in words, tables, fill_ins, "again" in words, "anyway" in words)
        case "swap":
            return commands.Swap(name, *args)
        case "cut":
            best, carry = whole(args[0], _("those who go on")), _choice(words.one("points") or "keep", commands.Carry)
            return commands.Cut(name, best, carry, words.every("with"), "anyway" in words)
        case "timer":
            minutes = whole(args[1], _("the minutes")) if args[1:] else None
            action = _choice(args[0] if args else "", commands.TimerAction)
            return commands.SetTimer(name, action, minutes, words.number("table", _("the table")))
    assert words.verb == "tournament cancel"
    return commands.CancelTournament(name, words.needed("reason"))


def _entrants(words: Words) -> tuple[Entrant, ...]:
    names = words.args[1:]
    if "id" in words and len(names) != 1:
        raise words.misspelt(_("An id is one player's."))
    if "team" in words and not names:
        raise words.misspelt(_("Name the team's players."))
    return tuple(Entrant(name, words.one("team"), words.one("id")) for name in names)


def _settings(words: Words) -> dict[str, Any]:
    return {
        "rounds": words.number("rounds", _("the rounds")),
        "seating": _choice(words.one("seating"), commands.Seating) if "seating" in words else None,
        "rules": words.optional("rules"),
        "settings": words.every("set"),
        "minutes": words.number("minutes", _("the minutes")),
        "more_hands": words.number("more-hands", _("the hands after the signal")),
        "hidden": words.number("hide-last", _("the hidden rounds")),
        "counts_in": _choice(words.one("counts-in"), commands.Counting) if "counts-in" in words else None,
    }


def _choice(typed: str, kind: object) -> Any:
    if fold(typed) not in get_args(kind):
        cause = _("{word} is not one of the choices.", word=quoted(typed))
        raise Refusal(cause, _("Choose {choices}.", choices=one_of(get_args(kind))))
    return fold(typed)
