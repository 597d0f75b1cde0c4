"""A hand explained: its transfers, their arithmetic, and the rules behind them."""

from collections.abc import Iterator
from typing import Any

from ledger.audit.findings import findings
from ledger.core.language import Message, _, joined, technical
from ledger.game.events import Dispute, Ruling, Unexplained
from ledger.game.replay import Game, Hand
from ledger.game.substitutes import as_played
from ledger.scoring.calls import describe_value
from ledger.scoring.presets import title
from ledger.scoring.reading import wind_name
from ledger.views.blocks import Block, Table, Text, heading, item, warning
from ledger.views.game.grounds import rules_behind
from ledger.views.game.marks import marks
from ledger.views.game.overview import position
from ledger.views.game.payments import changes, describe_step, hand_lines, itemised, size, transfers_json
from ledger.views.scoring.working import score_json, working


def hand(game_number: int, game: Game, stored: Hand) -> Iterator[Block]:
    played = as_played(game).hands[stored.number - 1]
    dealt, what = played.dealt, describe_step(played.last)
    yield heading(_("Game {game}, hand {hand}: {what}", game=game_number, hand=played.number, what=what))
    yield Text(_("As dealt: {position}. Rules: {rules}.", position=position(dealt), rules=title(game.rules)))
    yield from notes_and_wins(game, stored)
    yield itemised(dealt, played.transfers) if played.transfers else Text(_("No points moved."))
    yield from grounds(played)
    yield _score_table(played)
    yield from what_followed(game, played)


def notes_and_wins(game: Game, stored: Hand) -> Iterator[Block]:
    """Show what a referee has done to a hand, and the working of each win."""
    played = as_played(game).hands[stored.number - 1]
    yield from map(item, marks(game, stored))
    if played.outcome.from_scores and not isinstance(played.outcome, Unexplained):
        yield item(_("It was worked out from the scores, which show no han or fu, and no riichi by a winner."))
        yield from other_accounts(played)
    for won in played.wins:
        player, wind = played.dealt.name(won.seat), wind_name(won.situation.seat)
        value = technical(describe_value(won.value), size(won))
        yield heading(_("{player}'s hand ({wind} seat): {value}", player=player, wind=wind, value=value))
        yield from working(won.value, won.score, won.situation, game.rules)


def grounds(played: Hand) -> Iterator[Block]:
    if behind := rules_behind(played):
        yield Text(_("The rules behind this:"))
        yield from map(item, behind)


def what_followed(game: Game, played: Hand) -> Iterator[Block]:
    last = played.last
    yield Text(_describe_next_deal(played))
    if last.after.pot:
        yield Text(_("Left on the table: {sticks}.", sticks=joined("; ", map(played.dealt.origin, last.after.pot))))
    for step in game.steps:
        if isinstance(step.entry, Dispute | Ruling) and step.entry.hand == last.number:
            yield Text(_("Later, {what}", what=describe_step(step)))
    for finding in findings(game):
        if finding.hand == played.number and finding.kind != "dispute":
            yield warning(finding.text)


def other_accounts(played: Hand) -> Iterator[Block]:
    """Show the other hands that give the same scores, unless they are far less likely."""
    from ledger.game.rows.hands import rivals  # here for start-up time

    for other in rivals(played.last):
        yield item(_("The same scores also fit: {what}.", what=joined("; ", hand_lines(Hand([other])))))


def _describe_next_deal(played: Hand) -> Message:
    before, after, why = played.last.before, played.last.after, played.last.why
    if after.over:
        return _("The game ends: {why}.", why=after.over)
    stays, dealer = after.deal == before.deal, after.name(after.dealer)
    if stays:
        deal = _("The deal stays with {dealer}: {why}.", dealer=dealer, why=why)
    else:
        deal = _("The deal passes to {dealer}: {why}.", dealer=dealer, why=why)
    if after.honba > before.honba:
        honba = _("The honba go up to {honba}, as after any draw or dealer's win.", honba=after.honba)
    elif stays:
        honba = _("The honba stay as they were.")
    else:
        honba = _("There are no honba after a win by a non-dealer.")
    return joined(" ", [deal, honba])


def hand_json(game_number: int, played: Hand) -> dict[str, Any]:
    dealt = played.dealt
    return {
        "game": game_number,
        "hand": played.number,
        "round": dealt.round,
        "honba": dealt.honba,
        "wins": [{"player": dealt.name(won.seat), "value": won.value, **score_json(won.score)} for won in played.wins],
        "transfers": transfers_json(dealt, played.transfers),
        "scores": played.last.after.scores,
        "follows": _describe_next_deal(played),
    }


def _score_table(played: Hand) -> Table:
    before, after = played.dealt, played.last.after
    moved = changes(before.rules.seats, played.transfers)
    rows = list(zip(before.players, map(str, before.scores), moved, map(str, after.scores), strict=True))
    return Table((_("Player"), _("Before"), _("Change"), _("After")), "<>>>", rows)
