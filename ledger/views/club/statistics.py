"""A player's statistics."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from ledger.club.ratings import Rating
from ledger.club.statistics import BestHand, Rivalry, Statistics
from ledger.core.figures import decimal, divided
from ledger.core.language import Message, Wording, _, english, ngettext, ordinal
from ledger.views.blocks import Block, Table, number, quiet
from ledger.views.club.ratings import rating_text
from ledger.views.club.standings import games_of, total_heading

_AFTER_RIICHI = {
    "won": _("After riichi: won"),
    "dealt in": _("After riichi: dealt in"),
    "another won": _("After riichi: another won"),
    "draw": _("After riichi: draw"),
}


class Measure(Struct, frozen=True):
    """An `amount` over a `base` of things, which `rests_on` puts in words. `key` is for JSON.

    Places are counted in halves.
    """

    key: str
    label: Message
    amount: int
    base: int
    rests_on: Message
    form: Literal["rate", "points", "place"] = "rate"

    @property
    def value(self) -> float | None:
        if not self.base:
            return None
        return self.amount / self.base / (2 if self.form == "place" else 1)


def measures(record: Statistics) -> Iterator[Measure]:
    played, declared = sum(record.places), record.after_riichi.total()
    games = played, games_of(4, played)
    hands = record.hands, _hands(record.hands)
    wins = record.wins, ngettext("{count} win", "{count} wins", record.wins)
    draws = record.draws, ngettext("{count} draw", "{count} draws", record.draws)
    deal_ins = record.deal_ins, ngettext("{count} deal-in", "{count} deal-ins", record.deal_ins)
    riichi_hands = declared, ngettext("{count} riichi hand", "{count} riichi hands", declared)

    for place, count in enumerate(record.places, 1):
        key = f"{english(ordinal(place))} place rate"
        yield Measure(key, _("{place} place rate", place=ordinal(place)), count, *games)
    yield Measure("average place", _("Average place"), record.half_places, *games, "place")
    yield Measure("win rate", _("Win rate"), record.wins, *hands)
    yield Measure("deal-in rate", _("Deal-in rate"), record.deal_ins, *hands)
    yield Measure("riichi rate", _("Riichi rate"), declared, record.riichi_known, _hands(record.riichi_known))
    yield Measure("tsumo rate", _("Tsumo rate"), record.tsumo, *wins)
    yield Measure("tenpai rate", _("Tenpai rate"), record.tenpai, *draws)
    yield Measure("mean win", _("Mean win"), record.won, *wins, "points")
    yield Measure("mean deal-in", _("Mean deal-in"), record.dealt_in, *deal_ins, "points")
    for fate, label in _AFTER_RIICHI.items():
        yield Measure(f"after riichi: {fate}", label, record.after_riichi[fate], *riichi_hands)


def statistics(record: Statistics, rating: Rating) -> Iterator[Block]:
    yield total_heading(record.player, record.points, len(record.places), sum(record.places))
    yield Table(("", "", _("Rests on")), "<><", figures(record, rating))
    yield from without_hands(record)
    if record.best:
        yield _best_hands(record)
    if record.rivals:
        yield _rivals(record)


def without_hands(record: Statistics) -> Iterator[Block]:
    if (games := sum(record.places) - record.logged_games) > 0:
        yield quiet(
            ngettext(
                "{count} game without hands counts only for places and points.",
                "{count} games without hands count only for places and points.",
                games,
            )
        )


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
            {"player": name, "games": row.games, "ahead": row.ahead, "behind": row.behind, "margin": number(row.margin)}
            for name, row in record.rivals.items()
        ],
    }


def figures(record: Statistics, rating: Rating) -> list[tuple[Wording, ...]]:
    """Return each figure between its name and what it rests on."""
    rows: list[tuple[Wording, ...]] = [(_("Rating (Tenhou R)"), rating_text(rating), games_of(4, rating.games))]
    rows += [_row(measure) for measure in measures(record) if measure.base]
    if record.hands:
        rows.append((_("Longest dealer run"), _hands(record.dealer_run), games_of(4, record.logged_games)))
    return rows


def _row(measure: Measure) -> tuple[Wording, ...]:
    amount, base, rests_on = measure.amount, measure.base, measure.rests_on
    if measure.form == "points":
        return measure.label, str(divided(amount, base)), rests_on
    if measure.form == "place":
        return measure.label, decimal(divided(amount * 500, base, 10), places=2), rests_on
    percent = decimal(divided(amount * 100_000, base, 100))
    return measure.label, f"{percent}%", _("{amount} of {base}", amount=amount, base=rests_on)


def where(win: BestHand) -> Message:
    return _("game {game}, hand {hand}", game=win.game, hand=win.hand)


def most_met(record: Statistics) -> list[tuple[str, Rivalry]]:
    return sorted(record.rivals.items(), key=lambda rival: (-rival[1].games, rival[0]))


def _best_hands(record: Statistics) -> Table:
    return Table((_("Best hands"), "", ""), "><<", [(str(win.points), win.worth, where(win)) for win in record.best])


def _rivals(record: Statistics) -> Table:
    rivals = most_met(record)
    rows = [(name, str(row.games), str(row.ahead), str(row.behind), decimal(row.margin, "+")) for name, row in rivals]
    return Table((_("Against"), _("Games"), _("Ahead"), _("Behind"), _("Margin")), "<>>>>", rows)


def _hands(count: int) -> Message:
    return ngettext("{count} hand", "{count} hands", count)
