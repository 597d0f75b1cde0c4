"""A player's statistics."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from msgspec import Struct

from ledger.club.ratings import Rating
from ledger.club.statistics import Statistics
from ledger.core.figures import decimal, divided
from ledger.core.language import Message, Wording, _, english, ngettext, ordinal
from ledger.views.blocks import Block, Table, number, quiet
from ledger.views.club.ratings import rating_text
from ledger.views.club.standings import total_heading

_AFTER_RIICHI = {
    "won": _("After riichi: won"),
    "dealt in": _("After riichi: dealt in"),
    "another won": _("After riichi: another won"),
    "draw": _("After riichi: draw"),
}


class Measure(Struct, frozen=True):
    """An `amount` over the `base` things that it rests on, which `counted` puts in words. `key` is for JSON.

    Places are counted in halves.
    """

    key: str
    label: Message
    amount: int
    base: int
    counted: Callable[[int], Message]
    form: Literal["rate", "points", "place"] = "rate"

    @property
    def value(self) -> float | None:
        if not self.base:
            return None
        return self.amount / self.base / (2 if self.form == "place" else 1)


def measures(record: Statistics) -> Iterator[Measure]:
    games, riichi = sum(record.places), record.after_riichi.total()
    for place, count in enumerate(record.places, 1):
        key = f"{english(ordinal(place))} place rate"
        yield Measure(key, _("{place} place rate", place=ordinal(place)), count, games, _games)
    yield Measure("average place", _("Average place"), record.half_places, games, _games, "place")
    yield Measure("win rate", _("Win rate"), record.wins, record.hands, _hands)
    yield Measure("deal-in rate", _("Deal-in rate"), record.deal_ins, record.hands, _hands)
    yield Measure("riichi rate", _("Riichi rate"), riichi, record.hands, _hands)
    yield Measure("tsumo rate", _("Tsumo rate"), record.tsumo, record.wins, _wins)
    yield Measure("tenpai rate", _("Tenpai rate"), record.tenpai, record.draws, _draws)
    yield Measure("mean win", _("Mean win"), record.won, record.wins, _wins, "points")
    yield Measure("mean deal-in", _("Mean deal-in"), record.dealt_in, record.deal_ins, _deal_ins, "points")
    for fate, label in _AFTER_RIICHI.items():
        yield Measure(f"after riichi: {fate}", label, record.after_riichi[fate], riichi, _riichi_hands)


def statistics(record: Statistics, rating: Rating) -> Iterator[Block]:
    games = sum(record.places)
    yield total_heading(record.player, record.points, len(record.places), games)
    yield _figures(record, rating)
    if record.logged_games < games:
        yield quiet(
            ngettext(
                "{count} game without hands counts only for places and points.",
                "{count} games without hands count only for places and points.",
                games - record.logged_games,
            )
        )
    if record.best:
        yield _best_hands(record)
    if record.rivals:
        yield _rivals(record)


def statistics_json(record: Statistics, rating: Rating) -> dict[str, Any]:
    return {
        "seats": len(record.places),
        "games": sum(record.places),
        "points": number(record.points),
        "places": record.places,
        "rating": float(rating_text(rating)),
        "measures": {measure.key: {"value": measure.value, "of": measure.base} for measure in measures(record)},
        "dealer_run": record.dealer_run,
        "best_hands": [
            {"points": hand.points, "worth": hand.worth, "game": hand.game, "hand": hand.hand} for hand in record.best
        ],
        "against": [
            {"player": name, "games": one.games, "ahead": one.ahead, "behind": one.behind, "margin": number(one.margin)}
            for name, one in record.rivals.items()
        ],
    }


def _figures(record: Statistics, rating: Rating) -> Table:
    rows: list[tuple[Wording, ...]] = [(_("Rating (Tenhou R)"), rating_text(rating), _games(rating.games))]
    rows += [_row(measure) for measure in measures(record) if measure.base]
    if record.hands:
        rows.append((_("Longest dealer run"), _hands(record.dealer_run), _games(record.logged_games)))
    return Table(("", "", _("Rests on")), "<><", rows)


def _row(measure: Measure) -> tuple[Wording, ...]:
    amount, base = measure.amount, measure.base
    rests_on = measure.counted(base)
    if measure.form == "points":
        return measure.label, str(divided(amount, base)), rests_on
    if measure.form == "place":
        return measure.label, decimal(divided(amount * 500, base, 10), places=2), rests_on
    percent = decimal(divided(amount * 100_000, base, 100))
    return measure.label, f"{percent}%", _("{amount} of {base}", amount=amount, base=rests_on)


def _best_hands(record: Statistics) -> Table:
    rows = []
    for hand in record.best:
        where = _("game {game}, hand {hand}", game=hand.game, hand=hand.hand)
        rows.append((str(hand.points), hand.worth, where))
    return Table((_("Best hands"), "", ""), "><<", rows)


def _rivals(record: Statistics) -> Table:
    rivals = sorted(record.rivals.items(), key=lambda rival: (-rival[1].games, rival[0]))
    rows = [(name, str(one.games), str(one.ahead), str(one.behind), decimal(one.margin, "+")) for name, one in rivals]
    return Table((_("Against"), _("Games"), _("Ahead"), _("Behind"), _("Margin")), "<>>>>", rows)


def _games(count: int) -> Message:
    return ngettext("{count} game", "{count} games", count)


def _hands(count: int) -> Message:
    return ngettext("{count} hand", "{count} hands", count)


def _wins(count: int) -> Message:
    return ngettext("{count} win", "{count} wins", count)


def _draws(count: int) -> Message:
    return ngettext("{count} draw", "{count} draws", count)


def _deal_ins(count: int) -> Message:
    return ngettext("{count} deal-in", "{count} deal-ins", count)


def _riichi_hands(count: int) -> Message:
    return ngettext("{count} riichi hand", "{count} riichi hands", count)
