"""A bust in a game by its result, whose bonus cannot be charged until someone says who gets it."""

from ledger.core.language import _, all_of
from ledger.core.refusal import Fix, Refusal
from ledger.game.commands import Revise
from ledger.game.events import Seal
from ledger.money.terms import Terms


def bust_question(number: int, seal: Seal, terms: Terms) -> Refusal | None:
    """Return the question about a game's bust, with its answers, if it is open and any money hangs on it."""
    if not (terms.bust and seal.tally and seal.rate != 0):
        return None
    bust = [seal.players[seat] for seat, causers in seal.tally.busts if causers is None]
    if not bust:
        return None

    def naming(*causers: str) -> Revise:
        return Revise(bust_by=causers, reason="counted after the game", game=number)

    return Refusal(
        _("{players} went bust in game {game}.", players=all_of(bust), game=number),
        _("Who caused it, and gets the bust bonus?"),
        *(Fix(_("For {player}", player=player), naming(player)) for player in seal.players if player not in bust),
        Fix(_("For nobody"), naming()),
    )
