"""An entry read back to the table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ledger.audit.auditing import audit
from ledger.audit.findings import Finding, findings
from ledger.book.games import Change
from ledger.club.commands import MergeMembers
from ledger.core.figures import decimal
from ledger.core.language import _, all_of, joined, ngettext, one_of, technical
from ledger.core.reasons import describe_reason
from ledger.core.refusal import Fix
from ledger.game.as_commands import entered_line, position_of
from ledger.game.commands import End, Reseat, Resume, VoidGame
from ledger.game.commands import Undo as UndoCommand
from ledger.game.counts import open_count
from ledger.game.effective import undone
from ledger.game.events import Amend, Chombo, Count, Dispute, Entry, Insert, Outcome, Ruling, Substitute, Undo
from ledger.game.notation import Seat
from ledger.game.substitutes import as_played
from ledger.game.wording import describe_substitution
from ledger.money.amounts import price
from ledger.views.audit.findings import count_report, finding_report
from ledger.views.blocks import Block, Offer, Text, heading, item, warning
from ledger.views.game.correction import before_and_after
from ledger.views.game.explain import other_accounts
from ledger.views.game.marks import marks
from ledger.views.game.overview import game_heading, game_json, scoreboard
from ledger.views.game.payments import describe_step, hand_lines, transfers_json, who_paid
from ledger.views.game.sentences import EventDescriber
from ledger.views.scoring.working import yaku_names

_MOST_OFFERED = 5  # lookalikes of one name, or open games of one table's players


def read_back(change: Change, describe: EventDescriber = entered_line) -> Iterator[Block]:
    last = len(change.events) - change.stopped
    event, game = change.events[last - 1], change.after
    entered = range(len(change.events) - change.entered + 1, last + 1)
    if not change.before:
        yield game_heading(change.number, game)
        yield from scoreboard(game)
        yield from _newly_open(change)
    elif isinstance(event, Substitute) and not game.result:
        yield heading(_("Game {game}: {entry}", game=change.number, entry=describe_substitution(event.substitution)))
        yield from scoreboard(game)
    elif isinstance(event, Ruling) and game.start.final:
        yield heading(
            _(
                "Game {game}: the scores stand as given ({reason})",
                game=change.number,
                reason=describe_reason(event.reason),
            )
        )
    elif isinstance(event, Entry) and (change.entered == 1 or isinstance(event, Outcome)):
        yield from (_read_again(change, number) or _heading(change, number, describe) for number in entered[:-1])
        yield from _entry(change)
    elif isinstance(event, Insert) and isinstance(event.entry, Count):
        yield _heading(change, last, describe)
        yield from count_report(change.number, audit(game))
    else:
        yield from (_heading(change, number, describe) for number in entered)
        if _takes_back_last(change) and not change.before.result_stands:
            yield from scoreboard(game, change.before.state.scores)
        else:
            yield from before_and_after(change.before, game, event)
            yield from _newly_open(change)
    if change.stopped:
        yield warning(_("The game would go on after this. Its evening is settled, so it stays finished as it stands."))
    if change.moved is not None:
        from ledger.views.money.amounts import money_moved  # here for start-up time

        yield from money_moved(change.moved)


def lookalikes(newcomers: Mapping[str, Sequence[str]], saved: bool) -> Iterator[Block]:
    """Warn of each newcomer whose name is close to some members'. They can be merged once they are `saved`."""
    for name, alike in newcomers.items():
        if shown := alike[:_MOST_OFFERED]:
            yield warning(_("{name} is new to the club, and close to {others}.", name=name, others=one_of(shown)))
            if saved:
                yield Offer(
                    [Fix(_("If that is {member}", member=member), MergeMembers(name, member)) for member in shown]
                )


def cautions(change: Change, saved: bool) -> Iterator[Block]:
    """Say what a command meant for the club's members, other games and the round's timer."""
    yield from lookalikes(change.newcomers, saved)
    for number, players in list(change.still_open.items())[-_MOST_OFFERED:]:
        yield warning(
            ngettext(
                "{players} is still in game {game}, which is open.",
                "{players} are still in game {game}, which is open.",
                len(players),
                players=all_of(players),
                game=number,
            )
        )
        ending = Fix(_("To count it as it stands"), End(game=number))
        yield Offer([ending, Fix(_("To count it nowhere"), VoidGame(game=number))])
    if change.time_called:
        yield warning(_("The round's time ran out before this entry, so time is called."))
        if saved:
            yield Offer([Fix(_("If it should not be"), UndoCommand(change.seen + 1, game=change.number))])
    if change.seating:
        yield warning(_("The seating has them in another order: {players}.", players=all_of(change.seating)))
        if saved:
            reseat = Reseat(tuple(map(Seat, change.seating)), game=change.number)
            yield Offer([Fix(_("If they sit as the seating says"), reseat)])
    if change.question:
        yield warning(change.question.message)
        yield Offer(change.question.fixes if saved else [])
    if change.stopped and saved:
        state = change.after.state
        resume = Resume(position_of(state.deal, state.rules.seats), reason="played on", game=change.number)
        yield Offer([Fix(_("To play on instead"), resume)])
    if change.repriced:
        was, now = (price(terms.rate, terms.unit) for terms in change.repriced)
        yield warning(
            _("The game now counts on its new evening's terms ({now}), not the old one's ({was}).", now=now, was=was)
        )


def no_longer_members(names: Sequence[str]) -> Iterator[Block]:
    if names:
        yield Text(
            ngettext(
                "{players} has no other game, and is no longer a member.",
                "{players} have no other game, and are no longer members.",
                len(names),
                players=all_of(names),
            )
        )


def change_json(change: Change) -> dict[str, Any]:
    game, last = change.after, len(change.events) - change.stopped
    entered = isinstance(change.events[last - 1], Entry)
    return game_json(change.number, game) | {
        "entry": entered_line(change.events, last),
        "transfers": transfers_json(game.state, game.steps[-1].transfers) if entered and game.steps else [],
        "before": game_json(change.number, change.before) if change.before and not entered else None,
    }


def _heading(change: Change, number: int, describe: EventDescriber) -> Block:
    if isinstance(event := change.events[number - 1], Undo):
        return heading(
            _("Game {game}, undone: {entry}", game=change.number, entry=describe(change.events, event.target))
        )
    return heading(_("Game {game}: {entry}", game=change.number, entry=describe(change.events, number)))


def _read_again(change: Change, number: int) -> Block | None:
    """Say how a row has changed the reading of an earlier one, if that is what an entry is."""
    event = change.events[number - 1]
    if not (isinstance(event, Amend) and event.outcome.from_scores):
        return None
    hand = change.after.hand_recorded_by(event.hand)
    what = joined("; ", [*hand_lines(hand), *marks(change.after, hand)[-1:]])
    return Text(_("This row shows how to read {hand}: {what}.", hand=hand.name, what=what))


def _takes_back_last(change: Change) -> bool:
    if change.entered > 1 or not isinstance(undo := change.events[-1], Undo):
        return False
    later = set(range(undo.target + 1, len(change.events))) - undone(change.events)
    plain = isinstance(change.events[undo.target - 1], Entry) or undo.target == 1
    return plain and all(isinstance(change.events[number - 1], Undo) for number in later)


def _entry(change: Change) -> Iterator[Block]:
    game = as_played(change.after)
    step = game.steps[-1]
    entry, state, what = step.entry, step.before, describe_step(step)
    if isinstance(entry, Outcome):
        hand = game.hands[-1]
        title = _(
            "Game {game}, hand {hand} ({where}): {what}",
            game=change.number,
            hand=hand.number,
            where=hand.where,
            what=what,
        )
        yield heading(technical(title, what))
    else:
        yield heading(_("Game {game}: {entry}", game=change.number, entry=what))
    if isinstance(entry, Count):
        yield from count_report(change.number, audit(change.after))
        return
    for won in step.wins:
        if won.score.reading:
            yield item(_("{player}'s yaku: {yaku}", player=state.name(won.seat), yaku=yaku_names(won.score.reading)))
    yield from who_paid(state, [transfer for transfer in step.transfers if transfer.reason != "unexplained"])
    if isinstance(entry, Outcome) and entry.from_scores:
        yield from other_accounts(game.hands[-1])
    if isinstance(entry, Chombo) and step.after.penalties != state.penalties:
        points = decimal(state.rules.chombo_points)
        if entry.player in (*game.start.substitutes, *game.start.substitutes.values()):
            yield item(
                _("{points} will come off the seat's result, unless the absent player gets a fixed one", points=points)
            )
        else:
            yield item(_("{points} will come off {player}'s result, after uma", points=points, player=entry.player))
    if step.transfers or not isinstance(entry, Dispute | Ruling):
        yield from scoreboard(game, state.scores)
    yield from _newly_open(change)


def _substance(finding: Finding) -> Finding:
    """Leave out its fixes, which are tied to the entry that they were offered after."""
    return replace(finding, fixes=())


def _newly_open(change: Change) -> Iterator[Block]:
    known = findings(change.before) if change.before else []
    now = findings(change.after)
    new = [finding for finding in now if _substance(finding) not in map(_substance, known)]
    report = audit(change.after) if any(finding.kind == "row" for finding in new) else None
    for finding in new:
        yield from finding_report(change.number, finding, report.case_of(finding) if report else None)
    disputes = [finding for finding in known if finding.kind == "dispute"]
    if len(disputes) > sum(finding.kind == "dispute" for finding in now):
        for dispute in disputes:
            if _substance(dispute) not in map(_substance, now):
                yield warning(_("This closes a dispute. {dispute}", dispute=dispute.text))
    if change.before and open_count(change.before) and not open_count(change.after):
        yield Text(_("With this, the count is closed."))
    if change.before and not open_count(change.before) and open_count(change.after):
        yield warning(_("The last count of the trays agreed with the ledger, and with this it does not."))
