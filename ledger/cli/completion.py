"""What may come next in an entry, for the shell and for the prompt."""

from collections.abc import Sequence

import click
from click.shell_completion import get_completion_class

from ledger.cli import options
from ledger.cli.session import Session
from ledger.commands import VERBS
from ledger.core.language import help_text
from ledger.core.parameters import Parameter, options_of, signature
from ledger.core.refusal import Refusal
from ledger.core.spelling import PLAYER, RULES, SETTINGS, TEXT, Spelling
from ledger.core.words import fold
from ledger.game.commands import InGame
from ledger.game.notation import WIN, WINS
from ledger.scoring.payments import LIMITS
from ledger.scoring.presets import preset_names
from ledger.scoring.settings import KEYS, choices
from ledger.scoring.yaku import DORA, YAKU


def candidates(verb: str, option: str, position: int, typed: str, players: Sequence[str]) -> list[str]:
    """Return whole words for the value of an `option`, or else for the word at `position` after the verb."""
    listed = typed[: typed.rfind(",") + 1]
    if verb in VERBS:
        parameter = options_of(verb).get(option) if option else _argument_at(verb, position)
        words = _values_of(parameter.spelling, position, listed, players) if parameter else []
    elif option:
        words = _values_of({"rules": RULES, "set": SETTINGS}.get(option, TEXT), 0, listed, players)
    else:
        words = _values_of(WIN if verb == "score" else PLAYER, 1, listed, players)
    return [word for word in words if fold(word).startswith(fold(typed))]


def _argument_at(verb: str, position: int) -> Parameter | None:
    arguments = signature(VERBS[verb]).arguments
    if arguments and arguments[-1].spelling.many and (position >= len(arguments) or arguments[-1].spelling.paired):
        return arguments[-1]
    return arguments[position] if position < len(arguments) else None


def _values_of(spelling: Spelling, position: int, listed: str, players: Sequence[str]) -> Sequence[str]:
    """Return what a value of this spelling can be. `listed` is the word as far as its last comma."""
    if spelling is RULES:
        return preset_names()
    if spelling is SETTINGS:
        return [f"{key}={value}" for key in KEYS for value in choices(key) or [""]]
    if spelling in (WIN, WINS):
        values = [*([] if listed else [*LIMITS, "yakuman"]), *YAKU, *DORA, "open"]
        return [listed + value for value in values] if position % 2 else players
    if spelling.paired:
        return [f"{listed}{player}=" for player in players]
    return [listed + player for player in players] if spelling.input == "name" else list(map(str, spelling.choices))


def known_players(session: Session, verb: str) -> list[str]:
    """Return the players of the game being kept, or of any open game; the members if a game starts or none is open."""
    try:
        with session.book.reading(missing_ok=True) as ledger:
            if verb not in VERBS or not issubclass(VERBS[verb], InGame):
                return ledger.current_members()
            if session.game:
                return list(ledger.game(session.game).summary.people)
            playing = [player for summary in ledger.open_games().values() for player in summary.people]
            return list(dict.fromkeys(playing)) or ledger.current_members()
    except Refusal:
        return []


def complete_entry(verb: str, option: str, ctx: click.Context, _param: click.Parameter, typed: str) -> list[str]:
    root = ctx.find_root().params
    players = known_players(Session(root.get("db"), None), verb)
    return candidates(verb, option, len(ctx.params.get("args") or ()), typed, players)


@click.command(
    help=help_text('To use it, add this to ~/.bashrc: eval "$(tenbou completion bash)"'),
    epilog=options.example("completion bash"),
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    script = get_completion_class(shell)
    assert script
    click.echo(script(ctx.find_root().command, {}, "tenbou", "_TENBOU_COMPLETE").source())
