"""Members, seasons, penalties and bonuses."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import click

from ledger import words
from ledger.book import club
from ledger.book.clock import read_day
from ledger.book.queries import FINISHED, Ledger, new_id
from ledger.cli import options
from ledger.cli.options import example
from ledger.cli.session import Session, pass_session
from ledger.cli.terminal import present
from ledger.club.events import ClubEvent, Season
from ledger.club.period import Period, seasons
from ledger.figures import thousandths
from ledger.refusal import Refusal
from ledger.views.blocks import Table, Text
from ledger.views.history import club_history

_reason = click.option("--reason", required=True, metavar="TEXT", help="Why. It is kept with the time and your name.")
_finish = options.several(options.as_json, pass_session)


def record(session: Session, as_json: bool, make: Callable[[Ledger], ClubEvent]) -> None:
    """Enters one club event and reads it back."""
    entry = club_history(club.record(session.book, make))[-1]
    present(as_json, lambda: [Text(f"Entry {entry['id']}: {entry['entry']}")], lambda: entry)


@click.group(
    invoke_without_command=True, epilog=example("members", "members alias aki あき", "members rename ben Benjamin")
)
@_finish
def members(session: Session, as_json: bool) -> None:
    """A player becomes a member by playing. Letter case and character width never make two people."""
    if click.get_current_context().invoked_subcommand:
        return
    with session.book.reading() as ledger:
        roster = ledger.roster
        games = Counter(roster.name(player) for _, seal in ledger.summaries(FINISHED) for player in seal.players)
        rows = [(member, str(games[member]), ", ".join(roster.aliases(member))) for member in roster.members]
        listed = [
            {"player": member, "games": games[member], "aliases": roster.aliases(member)} for member in roster.members
        ]
        present(
            as_json, lambda: [Table(("Member", "Games", "Also known as"), "<><", rows)], lambda: {"members": listed}
        )


@members.command(epilog=example("members add Eve"))
@click.argument("name")
@_finish
def add(session: Session, name: str, as_json: bool) -> None:
    """Add a member before their first game."""
    record(session, as_json, partial(club.join, name=name))


@members.command(epilog=example("members alias aki あき"))
@click.argument("member")
@click.argument("other")
@_finish
def alias(session: Session, member: str, other: str, as_json: bool) -> None:
    """Give a member another name."""
    record(session, as_json, partial(club.alias, member=member, other=other))


@members.command(epilog=example("members rename ben Benjamin"))
@click.argument("member")
@click.argument("name")
@_finish
def rename(session: Session, member: str, name: str, as_json: bool) -> None:
    """Change what a member is called. The old name still works."""
    record(session, as_json, partial(club.rename, member=member, name=name))


@members.command(epilog=example("members merge Akii Aki"))
@click.argument("member")
@click.argument("into")
@_finish
def merge(session: Session, member: str, into: str, as_json: bool) -> None:
    """Make two spellings one person, who keeps the second."""
    record(session, as_json, partial(club.merge, member=member, into=into))


@click.command(epilog=example("season spring 2025-03-01 2025-05-31", "season"))
@click.argument("given", nargs=-1, metavar="[NAME FIRST LAST]")
@_finish
def season(session: Session, given: tuple[str, ...], as_json: bool) -> None:
    """FIRST and LAST are its first and last evenings. Naming a season again moves its dates."""
    if len(given) == 3:
        period = Period(read_day(given[1]), read_day(given[2]))
        record(session, as_json, lambda _: Season(new_id(), words.name(given[0]), period.first, period.last))
        return
    if given:
        raise Refusal("A season has a name and two dates.", "Write it as: season spring 2025-03-01 2025-05-31")
    with session.book.reading() as ledger:
        rows = [(one.name, one.first, one.last) for one in seasons(ledger.club(Season))]
        listed = [dict(zip(("name", "first", "last"), row, strict=True)) for row in rows]
        table = Table(("Season", "First", "Last"), "<<<", rows) if rows else Text("No season has been named.")
        present(as_json, lambda: [table], lambda: {"seasons": listed})


def _adjustment(name: str, sign: int, sample: str) -> click.Command:
    @click.command(name, epilog=example(f"{name} {sample}"), context_settings={"ignore_unknown_options": True})
    @click.argument("player")
    @click.argument("points")
    @_reason
    @click.option("--date", metavar="DATE", help="The evening that it counts in; else today.")
    @click.option("--seats", type=options.Whole(3, 4), metavar="3|4", help="The standings that it counts in.")
    @_finish
    def adjust(
        session: Session, player: str, points: str, reason: str, date: str | None, seats: int | None, as_json: bool
    ) -> None:
        """POINTS are as in the standings, so 20 is 20000 at the table. It also counts in that evening's settlement."""
        amount = thousandths(points, "the points")
        if not 0 < (abs(amount) if sign < 0 else amount) < 1000 * 1000:
            raise Refusal(
                f"A {name} cannot be {points} points.", "Give it as in the standings, where 20 is 20000 at the table."
            )
        day = read_day(date) if date else None
        record(session, as_json, lambda ledger: club.adjust(ledger, player, sign * abs(amount), reason, day, seats))

    return adjust


@click.command(epilog=example('revoke club.5 --reason "appeal upheld"'))
@click.argument("entry")
@_reason
@_finish
def revoke(session: Session, entry: str, reason: str, as_json: bool) -> None:
    """ENTRY is as in `history --club`. It stays there, marked as undone."""
    record(session, as_json, partial(club.revoke, typed=entry, reason=reason))


COMMANDS = options.commands(
    members,
    season,
    revoke,
    _adjustment("penalty", -1, 'ben 20 --reason "late"'),
    _adjustment("bonus", 1, 'aki 5 --reason "yakuman"'),
)
