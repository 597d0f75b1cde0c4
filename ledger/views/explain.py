"""A hand explained: its transfers, their arithmetic, and the rules behind them."""

from collections.abc import Iterator
from typing import Any

from ledger.audit.findings import findings
from ledger.figures import decimal
from ledger.game.events import Chombo, Dispute, Ron, Ruling
from ledger.game.replay import Game, Hand
from ledger.game.state import Won
from ledger.rules.presets import title
from ledger.scoring.reading import WINDS
from ledger.views.blocks import Block, Table, Text, heading, item, warning
from ledger.views.game import position
from ledger.views.payments import changes, happening, itemised, transfers_json
from ledger.views.scoring import score_json, working


def hand(game_number: int, game: Game, played: Hand) -> Iterator[Block]:
    dealt, last, rules = played.dealt, played.last, game.rules
    yield heading(f"Game {game_number}, hand {played.number}: {happening(last)}")
    yield Text(f"As dealt: {position(dealt)}. Rules: {title(rules)}.")
    for won in played.wins:
        yield heading(f"{dealt.name(won.seat)}'s hand ({WINDS[won.situation.seat]} seat): {won.value}")
        yield from working(won.value, won.score, won.situation, rules)
    yield itemised(dealt, played.transfers) if played.transfers else Text("No points moved.")
    if behind := list(dict.fromkeys(_rules_behind(played))):
        yield Text("The rules behind this:")
        yield from map(item, behind)
    rows = zip(
        game.players,
        map(str, dealt.scores),
        changes(rules.seats, played.transfers),
        map(str, last.after.scores),
        strict=True,
    )
    yield Table(("Player", "Before", "Change", "After"), "<>>>", list(rows))
    yield Text(what_follows(played))
    if last.after.pot:
        yield Text(f"Left on the table: {'; '.join(map(dealt.origin, last.after.pot))}.")
    for step in game.steps:
        if isinstance(step.entry, Dispute | Ruling) and step.entry.hand == last.number:
            yield Text(f"Later, {happening(step)}")
    yield from (warning(one.text) for one in findings(game) if one.hand == played.number and one.kind != "dispute")


def what_follows(played: Hand) -> str:
    before, after, why = played.last.before, played.last.after, played.last.why
    stays = after.deal == before.deal
    if after.over:
        return f"The game ends: {after.over}."
    deal = f"stays with {after.name(after.dealer)}" if stays else f"passes to {after.name(after.dealer)}"
    if after.honba > before.honba:
        honba = f"The honba go up to {after.honba}, as after any draw or dealer's win."
    else:
        honba = "The honba stay as they were." if stays else "There are no honba after a win by a non-dealer."
    return f"The deal {deal}: {why}. {honba}"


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
        "follows": what_follows(played),
    }


def _rules_behind(played: Hand) -> Iterator[str]:
    rules, outcome = played.dealt.rules, played.outcome
    several = len(played.wins) > 1
    pao = bool(getattr(outcome, "pao", ""))
    said = {
        "riichi": "A riichi puts 1000 on the table.",
        "honba": "Each honba adds 100 for each opponent, all from one payer on a ron or under liability."
        + f" With several winners they go to {'each' if rules.multi_ron_honba == 'each' else 'the first'}." * several,
        "sticks": "Each winner takes back their own stick, and the first takes the rest."
        if several and rules.multi_ron_sticks == "own"
        else f"The {'first ' * several}winner takes every stick on the table.",
        "returned": "A riichi is not paid if its tile is won on, or if the hand ends in a chombo.",
        "noten": f"At a draw the noten players pay {rules.noten} in all, shared by the tenpai players.",
        "nagashi": "Nagashi mangan is paid as a mangan tsumo, in place of the noten payments.",
        "chombo": f"A chombo is paid for at the table (chombo = {rules.chombo}).",
        "mispaid": "The scores follow what changed hands. The difference is open until a ruling.",
    }
    yield from map(_rate, played.wins)
    if several and isinstance(outcome, Ron):
        yield f"The first winner is the nearest after {outcome.discarder} in turn order."
    if pao:
        yield f"The liable player pays all of a tsumo or half of a ron (pao_scope = {rules.pao_scope})."
    yield from (said[transfer.reason] for transfer in played.transfers if transfer.reason in said)
    if isinstance(outcome, Chombo) and rules.chombo == "after-uma":
        yield f"A chombo takes {decimal(rules.chombo_points)} from the result, after uma."


def _rate(won: Won) -> str:
    if won.situation.tsumo:
        who = "everyone pays the dealer 2 x" if not won.situation.seat else "the dealer pays 2 x and the others 1 x"
    else:
        who = "the discarder pays a dealer 6 x" if not won.situation.seat else "the discarder pays a non-dealer 4 x"
    return f"On a {'tsumo' if won.situation.tsumo else 'ron'} {who} the base points, rounded up to 100."
