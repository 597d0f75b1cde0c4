"""The words of a club's command become its typed value."""

import re
from typing import Literal

from ledger.club import commands
from ledger.club.commands import AnyClubCommand, TermChanges
from ledger.core.dates import read_day
from ledger.core.event import Day
from ledger.core.figures import thousandths, whole
from ledger.core.grammar import Words, pairs
from ledger.core.language import _, pgettext
from ledger.core.words import fold
from ledger.notation.reading import tournament_named


def club_command(words: Words, today: Day) -> AnyClubCommand:
    args = words.args
    date = read_day(words.one("date"), today) if "date" in words else None
    match words.verb:
        case "members add":
            return commands.AddMembers(tuple(args))
        case "members alias":
            return commands.AddAlias(*args)
        case "members rename":
            return commands.RenameMember(*args)
        case "members merge":
            return commands.MergeMembers(*args)
        case "members guest":
            return commands.MarkGuest(args[0], read_day(words.one("until"), today) if "until" in words else None)
        case "season":
            return _season(words, today)
        case "penalty" | "bonus":
            return _adjustment(words, date)
        case "revoke":
            target = whole(fold(args[0]).removeprefix("club."), _("an entry's number"))
            return commands.Revoke(target, words.needed("reason"))
        case "terms":
            return commands.SetTerms(_terms(words))
        case "settle":
            return _settle(words, date)
    assert words.verb == "pay"
    return commands.Pay(args[0], args[1], thousandths(args[2], _("the amount")), date, words.optional("unit"))


def _season(words: Words, today: Day) -> commands.NameSeason:
    name, *dates = words.args
    if len(dates) == 1 or not (dates or words.options):
        raise words.misspelt(_("That is too few words for `{verb}`.", verb=words.verb))
    first, last = (read_day(dates[0], today), read_day(dates[1], today)) if dates else (None, None)
    least = words.number("min-games", _("the minimum of games"))
    return commands.NameSeason(name, first, last, words.optional("rank"), least, words.switch("guests", "no-guests"))


def _adjustment(words: Words, date: Day | None) -> commands.Adjust:
    player, points = words.args[0], thousandths(words.args[1], pgettext("settled", "the points"))
    where = tournament_named(words), words.number("round", _("the round"))
    rest = words.needed("reason"), date, _seats(words), "standings-only" in words, *where
    if words.verb == "penalty":
        return commands.Adjust("penalty", player, abs(points), *rest)
    return commands.Adjust("bonus", player, points, *rest)


def _seats(words: Words) -> Literal[3, 4] | None:
    if "seats" not in words:
        return None
    return 3 if whole(words.one("seats"), _("the seats"), 3, 4) == 3 else 4


def _terms(words: Words) -> TermChanges:
    def amount(option: str) -> int | None:
        return thousandths(words.one(option), _("the amount")) if option in words else None

    return TermChanges(
        rate=amount("rate"),
        unit=words.optional("unit"),
        step=amount("round"),
        chip=amount("chip-value"),
        yakitori=amount("yakitori"),
        bust=amount("bust-bonus"),
    )


def _settle(words: Words, date: Day | None) -> commands.Settle:
    counts = pairs(part for text in words.every("chips") for part in re.split("[,、，]", text))
    chips = tuple((player, whole(count, _("the chips"))) for player, count in counts)
    costs = tuple((player, thousandths(cost, _("the amount"))) for player, cost in pairs(words.every("cost")))
    return commands.Settle(date, _terms(words), chips, costs, "paid" in words)
