"""Who pays what for a hand that nobody won: a draw, an abortive draw or a chombo."""

from functools import lru_cache

from ledger.core.language import _, all_of, ngettext
from ledger.core.refusal import Fix, Refusal, Retry
from ledger.game.commands import Revise
from ledger.game.events import Abort, Draw
from ledger.game.state import NOBODY, POT, STICK, State, Transfer
from ledger.game.wins import mispaid, tsumo_shares
from ledger.scoring.payments import limit_worth, price_of
from ledger.scoring.rules import Rules


def draw(state: State, entry: Draw) -> list[Transfer]:
    tenpai = tuple(sorted(state.seats(entry.tenpai)))
    if entry.dead:
        _check_dead(state, entry)
    if state.riichi:
        _check_riichi_listed(state, entry)
    due = _nagashi_payments(state, entry) if entry.nagashi else list(noten_payments(state.rules, tenpai))
    return due + mispaid(state, entry.paid, due) if entry.paid else due


@lru_cache(maxsize=256)
def noten_payments(rules: Rules, tenpai: tuple[int, ...]) -> tuple[Transfer, ...]:
    noten = [seat for seat in range(rules.seats) if seat not in tenpai]
    if not tenpai or not noten or not rules.noten:
        return ()
    count = max(len(noten), len(tenpai))
    working = _(
        "{points} in all, from {noten} noten to {tenpai} tenpai",
        points=rules.noten,
        noten=len(noten),
        tenpai=len(tenpai),
    )
    return tuple(
        Transfer(noten[i % len(noten)], tenpai[i % len(tenpai)], rules.noten // count, "noten", working)
        for i in range(count)
    )


def check_abort(state: State, entry: Abort) -> None:
    rules = state.rules
    if not rules.aborts:
        raise Refusal(
            _("These rules have no abortive draws."),
            _("Play the hand out, or change the game's rules."),
            Fix(_("Allow abortive draws"), Revise(settings=("aborts=true",)), clears_the_way=True),
        )
    if rules.seats == 3 and entry.kind in ("four-winds", "four-riichi", "triple-ron"):
        advice = _("The kinds for three are nine terminals and four kans.")
        raise Refusal(_("Three players cannot have that abortive draw."), advice, field="kind")
    if entry.kind == "triple-ron" and rules.multi_ron == "triple":
        raise Refusal(_("These rules pay a triple ron."), _("Enter it as a ron with three winners."), field="kind")
    if entry.kind == "four-riichi" and len(state.riichi) < 4:
        missing = [player for seat, player in enumerate(state.players) if seat not in state.riichi]
        raise Refusal(
            _("No riichi is entered for {players}.", players=all_of(missing)),
            _("Enter all four, so the sticks are counted."),
            Retry(_("Add the missing riichi"), {"riichi": (*entry.riichi, *missing)}),
            field="riichi",
        )


def chombo(state: State, offender: int) -> list[Transfer]:
    """Return a chombo's transfers, with this hand's sticks going back. A penalty after uma waits for the settlement."""
    transfers = [Transfer(POT, seat, STICK, "returned", _("the hand is dealt again")) for seat in state.riichi]
    if state.rules.chombo == "mangan":
        for share in _mangan_tsumo(state, offender):
            working = _("a mangan tsumo in reverse: {working}", working=share.working)
            transfers.append(Transfer(offender, share.payer, share.points, "chombo", working))
    elif state.rules.chombo == "score":
        transfers.append(Transfer(offender, NOBODY, state.rules.chombo_points, "chombo", _("off the table score")))
    return transfers


def penalties_after_chombo(state: State, offender: int) -> tuple[int, ...]:
    penalties = list(state.penalties)
    if state.rules.chombo == "after-uma":
        penalties[offender] += state.rules.chombo_points
    return tuple(penalties)


def _check_dead(state: State, entry: Draw) -> None:
    dead = zip(entry.dead, state.seats(entry.dead), strict=True)
    wrong = [player for player, seat in dead if seat not in state.riichi or player in entry.tenpai]
    if wrong:
        rest = tuple(player for player in entry.dead if player not in wrong)
        raise Refusal(
            _("A dead hand is for a player in riichi who counts as noten, and {player} is not one.", player=wrong[0]),
            _("Leave a noten player out; list a tenpai one."),
            Retry(_("No dead hand for {players}", players=all_of(wrong)), {"dead": rest}),
            field="dead",
        )


def _check_riichi_listed(state: State, entry: Draw) -> None:
    listed = entry.tenpai + entry.dead
    missing = [state.players[seat] for seat in state.riichi if state.players[seat] not in listed]
    if missing:
        players = all_of(missing)
        raise Refusal(
            ngettext(
                "{players} declared riichi but is not listed as tenpai.",
                "{players} declared riichi but are not listed as tenpai.",
                len(missing),
                players=players,
            ),
            _("List them, or say that the hand was dead."),
            Retry(_("Count {players} as tenpai", players=players), {"tenpai": (*entry.tenpai, *missing)}),
            Retry(_("Dead hand for {players}", players=players), {"dead": (*entry.dead, *missing)}),
            field="tenpai",
        )


def _nagashi_payments(state: State, entry: Draw) -> list[Transfer]:
    if not state.rules.nagashi:
        raise Refusal(
            _("These rules have no nagashi mangan."),
            _("Enter a plain draw, or change the game's rules."),
            Retry(_("Enter a plain draw"), {"nagashi": ()}),
            Fix(_("Allow nagashi mangan"), Revise(settings=("nagashi=true",)), clears_the_way=True),
            field="nagashi",
        )
    transfers = []
    for seat in state.seats(entry.nagashi):
        for share in _mangan_tsumo(state, seat):
            working = _("a mangan tsumo without honba: {working}", working=share.working)
            transfers.append(Transfer(share.payer, seat, share.points, "nagashi", working))
    return transfers


def _mangan_tsumo(state: State, seat: int) -> list[Transfer]:
    price = price_of(limit_worth("mangan"), seat == state.dealer, True, state.rules)
    return tsumo_shares(state, seat, price, state.dealer)
