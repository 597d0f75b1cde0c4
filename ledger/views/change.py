"""An entry read back to the table, and a correction's before and after."""

from collections.abc import Iterator
from typing import Any

from ledger.audit.findings import findings
from ledger.audit.search import audit
from ledger.book.book import Change
from ledger.entry.spelling import line, spell
from ledger.figures import decimal, signed
from ledger.game.effective import undone
from ledger.game.events import Chombo, Count, Dispute, Entry, Outcome, Revise, Ruling, Undo
from ledger.game.replay import Game, Hand
from ledger.rules.presets import title
from ledger.scoring.values import read_call, worths_called
from ledger.views.audit import count_report, finding_report
from ledger.views.blocks import Block, Table, Text, heading, item, warning
from ledger.views.game import game_heading, game_json, position, scoreboard
from ledger.views.payments import changes, happening, size, transfers_json, who_paid
from ledger.views.scoring import TABLE_FU, yaku_names
from ledger.words import listing


def read_back(change: Change) -> Iterator[Block]:
    event, game = change.events[-1], change.after
    if not change.before:
        yield game_heading(change.number, game)
        yield from scoreboard(game)
    elif isinstance(event, Entry):
        yield from _entry(change)
    elif isinstance(event, Undo) and _takes_back_last(change, event):
        yield heading(f"Game {change.number}, undone: {line(spell(change.events, event.target))}")
        yield from scoreboard(game, change.before.state.scores)
    else:
        yield from _correction(change, change.before)


def lookalikes(change: Change) -> Iterator[Text]:
    for name, alike in change.newcomers.items():
        if alike:
            yield warning(
                f"{name} is new to the club, and close to {listing(alike, 'or')}. "
                f"If they are one person: tenbou {line(['members', 'merge', name, alike[0]])}"
            )


def change_json(change: Change) -> dict[str, Any]:
    game, entered = change.after, isinstance(change.events[-1], Entry)
    return game_json(change.number, game) | {
        "entry": line(spell(change.events, len(change.events))),
        "transfers": transfers_json(game.state, game.steps[-1].transfers) if entered else [],
        "before": game_json(change.number, change.before) if change.before and not entered else None,
    }


def _takes_back_last(change: Change, undo: Undo) -> bool:
    later = set(range(undo.target + 1, len(change.events))) - undone(change.events)
    plain = isinstance(change.events[undo.target - 1], Entry) or undo.target == 1
    return plain and all(isinstance(change.events[number - 1], Undo) for number in later)


def _entry(change: Change) -> Iterator[Block]:
    game = change.after
    step = game.steps[-1]
    entry, state = step.entry, step.before
    where = f", {str(game.hands[-1]).replace('H', 'h', 1)}" if isinstance(entry, Outcome) else ""
    yield heading(f"Game {change.number}{where}: {happening(step)}")
    if isinstance(entry, Count):
        yield from count_report(change.number, audit(game))
        return
    for won in step.wins:
        if won.score.reading:
            yield item(f"{state.name(won.seat)}'s yaku: {yaku_names(won.score.reading)}")
    yield from who_paid(state, step.transfers)
    for won in step.wins:
        worths = worths_called(call, not won.situation.seat, state.rules) if (call := read_call(won.value)) else []
        if worths and all(worth.fu > TABLE_FU[-1] for worth in worths):
            yield warning(f"Under these rules only {listing(worths, 'or')} pays {won.value}. If it was not, `undo`.")
    if isinstance(entry, Chombo) and step.after.penalties != state.penalties:
        yield item(f"{decimal(state.rules.chombo_points)} will come off {entry.player}'s result, after uma")
    if step.transfers or not isinstance(entry, Dispute | Ruling):
        yield from scoreboard(game, state.scores)
    yield from _newly_open(change)


def _correction(change: Change, before: Game) -> Iterator[Block]:
    after, event = change.after, change.events[-1]
    words = spell(change.events, event.target if isinstance(event, Undo) else len(change.events))
    yield heading(f"Game {change.number}{', undone' * isinstance(event, Undo)}: {line(words)}")
    for what, was, now in (
        ("Seats", ", ".join(before.players), ", ".join(after.players)),
        ("Rules", title(before.rules), title(after.rules)),
        ("Date", before.start.date, after.start.date),
        ("Label", before.start.label, after.start.label),
        ("Guests", listing(before.start.guests), listing(after.start.guests)),
    ):
        if was != now:
            yield item(f"{what}: {now or 'none'}, was {was or 'none'}")

    renamed = {new: old for old, new in event.renamed} if isinstance(event, Revise) else {}
    gone = iter([player for player in before.players if player not in after.players])
    seats = [before.players.index(renamed.get(p) or (p if p in before.players else next(gone))) for p in after.players]
    if not after.void and not before.void:
        yield from _hands(before, after, seats)
    yield _scores(before, after, seats)
    if _standing(before) != _standing(after):
        yield Text(f"Was: {_standing(before)}")
    yield Text(f"Now: {_standing(after)}")
    yield from _newly_open(change)


def _hands(before: Game, after: Game, seats: list[int]) -> Iterator[Block]:
    """Each hand that is new, gone or different. `seats` says where each of today's players sat before."""

    def row(hand: Hand, order: list[int] | range) -> tuple[str, ...]:
        moved = changes(len(seats), hand.transfers)
        riichi = f"\nriichi: {listing(map(hand.dealt.name, hand.riichi))}" if hand.riichi else ""
        return hand.dealt.position, happening(hand.last) + riichi, *(moved[seat] for seat in order)

    old, new = ({hand.last.number: hand for hand in game.hands} for game in (before, after))
    rows, reread = [], []
    for number in sorted(old | new, key=lambda number: ((new.get(number) or old[number]).number, number in new)):
        was, now = old.get(number), new.get(number)
        if was and now and row(was, seats) == row(now, range(len(seats))):
            continue
        rows += [(str(was.number), "was", *row(was, seats))] if was else []
        rows += [(str(now.number), "now", *row(now, range(len(seats))))] if now else []
        for one, other in zip(was.wins, now.wins, strict=False) if was and now else ():
            if now and one.value == other.value and one.score.reading != other.score.reading and other.score.reading:
                reread.append(
                    Text(f"{now} was read again: {size(other)} ({yaku_names(other.score.reading)}), was {size(one)}.")
                )
    if rows:
        yield Table(("#", "", "Round", "What happened", *after.players), "><<<" + ">" * len(seats), rows, stacked=True)
    yield from reread


def _scores(before: Game, after: Game, seats: list[int]) -> Table:
    def points(game: Game, seat: int) -> str:
        return decimal(game.result.points[seat], "+") if game.result and not game.void else ""

    rows = []
    for seat, (player, old) in enumerate(zip(after.players, seats, strict=True)):
        was, now = before.scores[old : old + 1], after.scores[seat : seat + 1]
        moved = signed(now[0] - was[0]) if was and now and was != now else ""
        rows.append(
            (
                player,
                *("".join(map(str, score)) for score in (was, now)),
                moved,
                points(before, old),
                points(after, seat),
            )
        )
    headers = ("Player", "Score was", "now", "Change", "Points were", "now")
    return Table([h if any(row[n] for row in rows) else "" for n, h in enumerate(headers)], "<>>>>>", rows)


def _standing(game: Game) -> str:
    return "void" if game.void else f"finished, as {game.state.over}" if game.result else position(game.state)


def _newly_open(change: Change) -> Iterator[Block]:
    known = findings(change.before) if change.before else []
    for finding in findings(change.after):
        if finding not in known:
            yield from finding_report(change.number, finding)
