"""The commands for the club's rules, members, seasons, penalties and history."""

import re
from typing import Annotated, Literal

from msgspec.structs import replace

from ledger.core.command import SETTLING, Argument, Command, Option, Verb
from ledger.core.event import Day
from ledger.core.figures import whole
from ledger.core.language import _, pgettext
from ledger.core.players import Player
from ledger.core.spelling import AMOUNT, NAME_OR_NONE, Amount, Reason, RulesName, Settings, Spelling, Typed
from ledger.core.words import fold

MOST_NAMES = 500  # in one command

Evening = Annotated[
    Day | None, Option(_("The evening; else the last with a finished game."), _("Date, if it is not the last evening"))
]


class SetRules(Command, frozen=True):
    """The club's default becomes these `rules`, a `game`'s, or its own for so many `seats`, with the settings."""

    verb = Verb("rules")
    starts_a_ledger = True
    rules: Annotated[RulesName | None, Argument("PRESET|FILE", _("Rules"))] = None
    settings: Settings = ()
    game: Annotated[int | None, Option(None)] = None
    seats: Literal[3, 4] = 4
    default: Annotated[bool, Option(None)] = True


class AddMembers(Command, frozen=True):
    verb = Verb(
        "members add", _("Add members before their first game."), "members add Eve Fay", button=_("Add a member")
    )
    starts_a_ledger = True
    names: Annotated[tuple[str, ...], Argument("NAME", _("Name"), most=MOST_NAMES)]


class MemberCommand(Command, frozen=True):
    """A command about one member, whose screen has a button for it."""

    member: Annotated[Player, Argument("MEMBER")]


class RenameMember(MemberCommand, frozen=True):
    verb = Verb(
        "members rename",
        _("Change what a member is called. The old name still works."),
        "members rename ben Benjamin",
        button=_("Rename"),
    )
    name: Annotated[str, Argument("NAME", _("New name"))]


class AddAlias(MemberCommand, frozen=True):
    verb = Verb("members alias", _("Give a member another name."), "members alias aki あき", button=_("Add an alias"))
    alias: Annotated[str, Argument("OTHER", _("Also known as"))]


class MergeMembers(MemberCommand, frozen=True):
    verb = Verb(
        "members merge",
        _("Make two spellings one person, who keeps the second."),
        "members merge Akii Aki",
        button=_("Merge into another member"),
    )
    into: Annotated[Player, Argument("INTO", _("The same person as"))]


class MarkGuest(MemberCommand, frozen=True):
    verb = Verb(
        "members guest",
        _("Mark a member as a guest in all their games."),
        "members guest dee",
        button=_("Mark as a guest"),
    )
    until: Annotated[
        Day | None,
        Option(
            _("Their last evening as a guest, once they have joined the club."), _("Until, if they have joined since")
        ),
    ] = None


class MarkLeft(MemberCommand, frozen=True):
    verb = Verb(
        "members leave",
        _("Mark a member as having left. Their games and their account stay."),
        "members leave dee",
        button=_("Has left the club"),
    )


class MarkBack(MemberCommand, frozen=True):
    verb = Verb("members return", _("Take back a member who had left."), "members return dee", button=_("Is back"))


class NameSeason(Command, frozen=True):
    verb = Verb(
        "season",
        _("List the seasons, or name one."),
        "season spring 2025-03-01 2025-05-31 --rank best:8 --min-games 8",
        [_("FIRST and LAST are its first and last evenings. Naming a season again changes only what is given.")],
        SETTLING,
        _("Name a season"),
        "[NAME FIRST LAST]",
    )
    starts_a_ledger = True
    name: Annotated[str, Argument("NAME", _("Name"))]
    first: Annotated[Day | None, Argument("FIRST", _("First day"))] = None
    last: Annotated[Day | None, Argument("LAST", _("Last day"))] = None
    rank: Annotated[str | None, Option(_("total, average, place, best:N or streak:N."), _("Ranked by"), "HOW")] = None
    min_games: Annotated[
        int | None, Option(_("Rank only those with this many games."), _("Games that it takes to be ranked"))
    ] = None
    guests: Annotated[
        bool | None,
        Option(
            _("Count what was played as a guest."),
            _("Guests count"),
            opposite=_("Leave out what was played as a guest."),
        ),
    ] = None


_POINTS = _("POINTS are as in the standings, so 20 is 20000 at the table. It also counts in that evening's settlement.")


class Adjust(Command, frozen=True):
    """A penalty or a bonus. An empty `tournament` says that it is in none."""

    player: Annotated[Player, Argument("PLAYER", _("Player"))]
    points: Annotated[Amount, Argument("POINTS", _("Points"))]
    reason: Reason = ""
    date: Evening = None
    seats: Annotated[Literal[3, 4] | None, Option(_("The standings that it counts in."))] = None
    tournament: Annotated[
        str | None, NAME_OR_NONE, Option(_("The tournament that it counts in; `none` for the club's own."))
    ] = None
    round: Annotated[
        int | None, Option(_("Its round there; else the last that was seated."), pgettext("of a tournament", "Round"))
    ] = None
    standings_only: Annotated[
        bool, Option(_("Count it in the standings, but not as money."), _("Only in the standings, and not money"))
    ] = False


class Penalty(Adjust, frozen=True):
    """Its points come off, whether or not they are typed with a minus."""

    verb = Verb(
        "penalty",
        _("Take points from a player's total."),
        'penalty ben 20 --reason "late"',
        [_POINTS],
        SETTLING,
        _("Penalty"),
    )
    points: Annotated[int, replace(AMOUNT, read=lambda typed: abs(AMOUNT.read(typed))), Argument("POINTS", _("Points"))]


class Bonus(Adjust, frozen=True):
    verb = Verb(
        "bonus", _("Add points to a player's total."), 'bonus aki 5 --reason "yakuman"', [_POINTS], SETTLING, _("Bonus")
    )


def _read_entries(typed: Typed) -> tuple[int, ...]:
    numbers: list[int] = []
    for text in typed.texts:
        first, *last = re.split(r"(?<=[0-9])-", fold(text).replace("club.", ""), maxsplit=1)
        start = whole(first, _("an entry's number"))
        end = whole(last[0], _("an entry's number"), start, start + MOST_NAMES) if last else start
        numbers += range(start, end + 1)
    return tuple(numbers)


def _write_entries(numbers: tuple[int, ...]) -> list[str]:
    if len(numbers) > 3 and numbers == tuple(range(numbers[0], numbers[-1] + 1)):
        return [f"club.{numbers[0]}-{numbers[-1]}"]
    return [f"club.{number}" for number in numbers]


class Revoke(Command, frozen=True):
    verb = Verb(
        "revoke",
        _("Take back a penalty, a payment or another club entry."),
        'revoke club.5 --reason "appeal upheld"',
        [_("ENTRY is as in `history --club`, or a run such as club.5-9. It stays there, marked as undone.")],
        SETTLING,
        _("Revoke an entry"),
    )
    entries: Annotated[
        tuple[int, ...],
        Spelling("", _read_entries, _write_entries, many=True),
        Argument("ENTRY", _("Entry")),
    ]
    reason: Reason = ""
