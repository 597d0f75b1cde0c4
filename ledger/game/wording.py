"""What a game counts for, who stands in and how it ends on time, in a player's words."""

from ledger.core.language import Message, _, ngettext
from ledger.game.events import Fixture, GameContext, Substitution


def describe_fixture(fixture: Fixture) -> Message:
    return _("{name}, round {round}, table {table}", name=fixture.tournament, round=fixture.round, table=fixture.table)


def describe_occasion(game: GameContext) -> list[Message]:
    """Describe whatever makes a game more or less than one of the club's own."""
    parts = [describe_fixture(game.fixture)] if game.fixture else []
    if game.friendly:
        parts.append(_("friendly"))
    return parts + [describe_substitution(substitution) for substitution in game.substitutions]


def describe_substitution(substitution: Substitution) -> Message:
    facts = {"player": substitution.player, "substitute": substitution.substitute, "hand": substitution.from_hand}
    if substitution.substitute == substitution.player:
        return _("{player} is back from hand {hand}", **facts)
    if substitution.from_hand == 1:
        return _("{substitute} plays for {player}", **facts)
    return _("{substitute} plays for {player} from hand {hand}", **facts)


def after_the_signal(more: int) -> Message:
    if not more:
        return _("finish the hand")
    return ngettext("finish the hand and play {count} more", "finish the hand and play {count} more", more)
