"""A correction's before and after."""

from collections.abc import Iterator, Sequence

from ledger.core.figures import decimal, signed
from ledger.core.language import Message, Wording, _, all_of, joined
from ledger.game.events import Numbered, Revise
from ledger.game.replay import Game, Hand
from ledger.game.tally import chips_so_far
from ledger.game.wording import describe_chips, describe_fixture, describe_rate, describe_substitution
from ledger.scoring.presets import title
from ledger.views.blocks import Block, Table, Text, item, warning
from ledger.views.game.marks import debts_after
from ledger.views.game.overview import position
from ledger.views.game.payments import changes, hand_lines, size
from ledger.views.scoring.working import yaku_names


def before_and_after(before: Game, after: Game, event: Numbered) -> Iterator[Block]:
    for (what, was), (_what, now) in zip(_setup_facts(before), _setup_facts(after), strict=True):
        if was != now:
            yield item(_("{what}: {now}, was {was}", what=what, now=now or _("none"), was=was or _("none")))
    seats = _earlier_seats(before, after, event)
    if not after.void and not before.void:
        yield from _changed_hands(before, after, seats)
    yield _score_table(before, after, seats)
    if _describe_state(before) != _describe_state(after):
        yield Text(_("Was: {standing}", standing=_describe_state(before)))
    yield Text(_("Now: {standing}", standing=_describe_state(after)))


def _setup_facts(game: Game) -> list[tuple[Message, Wording]]:
    substitutes = [describe_substitution(substitution) for substitution in game.start.substitutions]
    chombos = game.start.final.chombos if game.start.final else ()
    chips = chips_so_far(game.start, game.steps)
    return [
        (_("Seats"), ", ".join(game.players)),
        (_("Rules"), title(game.rules)),
        (_("Date"), game.start.date),
        (_("Label"), game.start.label),
        (_("Guests"), all_of(game.start.guests) if game.start.guests else ""),
        (_("Friendly"), _("yes") if game.start.friendly else _("no")),
        (_("Tournament"), describe_fixture(game.start.fixture) if game.start.fixture else ""),
        (_("Substitutes"), joined("; ", substitutes) if substitutes else ""),
        (_("Chombo"), all_of(chombos) if chombos else ""),
        (_("Rate"), "" if game.start.rate is None else describe_rate(game.start.rate)),
        (_("Chips"), describe_chips(zip(game.players, chips, strict=False)) if chips else ""),
        (_("Yakitori"), all_of(game.start.yakitori) if game.start.yakitori else ""),
        (_("Bust by"), "" if game.start.bust_by is None else all_of(game.start.bust_by or [_("nobody")])),
    ]


def _earlier_seats(before: Game, after: Game, event: Numbered) -> list[int]:
    """Return where each player sat before the correction. One who is new takes the place of one who is gone."""
    was_called = {new: old for old, new in event.renamed} if isinstance(event, Revise) else {}
    gone = [player for player in before.players if player not in after.players]
    seats = []
    for player in after.players:
        earlier = was_called.get(player, player)
        if earlier not in before.players:
            earlier = gone.pop(0)
        seats.append(before.players.index(earlier))
    return seats


def _changed_hands(before: Game, after: Game, seats: list[int]) -> Iterator[Block]:
    """Show each hand that is new, gone or different."""
    old, new = ({hand.last.number: hand for hand in game.hands} for game in (before, after))
    rows: list[tuple[Wording, ...]] = []
    notes: list[Block] = []
    for number in sorted(old | new, key=lambda number: ((new.get(number) or old[number]).number, number in new)):
        was, now = old.get(number), new.get(number)
        if was and now and _cells(was, seats) == _cells(now, range(len(seats))):
            continue
        if was:
            rows.append((str(was.number), _("was") if now else _("taken out"), *_cells(was, seats)))
        if now:
            rows.append((str(now.number), _("now") if was else _("put in"), *_cells(now, range(len(seats)))))
        if was and now:
            notes += _read_again(was, now)
        if was:
            notes += map(warning, debts_after(before, was, after, now))
    if rows:
        headers: Sequence[Wording] = ("#", "", _("Round"), _("What happened"), *after.players)
        yield Table(headers, "><<<".ljust(len(headers), ">"), rows, stacked=True)
    yield from notes


def _cells(hand: Hand, seats: Sequence[int]) -> tuple[Wording, ...]:
    moved = changes(len(seats), hand.transfers)
    return hand.dealt.position_label, joined("\n", hand_lines(hand)), *(moved[seat] for seat in seats)


def _read_again(was: Hand, now: Hand) -> Iterator[Block]:
    for old, new in zip(was.wins, now.wins, strict=False):
        if old.value == new.value and new.score.reading and old.score.reading != new.score.reading:
            facts = {"hand": now.name, "size": size(new), "yaku": yaku_names(new.score.reading), "was": size(old)}
            yield Text(_("{hand} was read again: {size} ({yaku}), was {was}.", **facts))


def _score_table(before: Game, after: Game, seats: list[int]) -> Table:
    rows = []
    for seat, (player, old) in enumerate(zip(after.players, seats, strict=True)):
        moved = ""
        if before.scores and after.scores and before.scores[old] != after.scores[seat]:
            moved = signed(after.scores[seat] - before.scores[old])
        scores, points = (_score(before, old), _score(after, seat)), (_points(before, old), _points(after, seat))
        rows.append((player, *scores, moved, *points))
    headers = (_("Player"), _("Score was"), _("now"), _("Change"), _("Points were"), _("now"))
    return Table(headers, "<>>>>>", rows, sparse=True)


def _score(game: Game, seat: int) -> str:
    return str(game.scores[seat]) if game.scores else ""


def _points(game: Game, seat: int) -> str:
    return decimal(game.result.points[seat], "+") if game.result and not game.void else ""


def _describe_state(game: Game) -> Message:
    if game.void:
        return _("void")
    if game.result:
        return _("finished, as {why}", why=game.state.over)
    return position(game.state)
