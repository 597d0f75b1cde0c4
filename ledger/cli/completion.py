"""What may come next in an entry, for the shell and for the prompt."""

from collections.abc import Sequence

import click
from click.shell_completion import get_completion_class

from ledger.cli import options
from ledger.cli.session import Session
from ledger.core.language import help_text
from ledger.core.refusal import Refusal
from ledger.core.streams import OPEN
from ledger.core.words import fold
from ledger.notation.verbs import ABORTS, GAME_VERBS, STARTS, VERBS
from ledger.scoring.payments import LIMITS
from ledger.scoring.presets import preset_names
from ledger.scoring.settings import KEYS, choices
from ledger.scoring.yaku import DORA, YAKU


def candidates(verb: str, option: str, position: int, typed: str, players: Sequence[str]) -> list[str]:
    """Whole words for the value of an `option`, or else for the word at `position` after the verb."""
    listed = typed[: typed.rfind(",") + 1]
    if option:
        words = _for_option(verb, option, listed, players)
    else:
        words = _for_argument(verb, position, listed, players)
    return [word for word in words if fold(word).startswith(fold(typed))]


def _for_option(verb: str, name: str, listed: str, players: Sequence[str]) -> Sequence[str]:
    if name == "rules":
        return preset_names()
    if name == "set":
        return [f"{key}={value}" for key in KEYS for value in choices(key) or [""]]
    if verb in VERBS and any(one.name == name and one.takes in ("PLAYER", "A,B") for one in VERBS[verb].options):
        return [listed + player for player in players]
    return []


def _for_argument(verb: str, position: int, listed: str, players: Sequence[str]) -> Sequence[str]:
    if verb == "score" or (verb in ("ron", "tsumo") and position % 2):
        limits = [] if listed else [*LIMITS, "yakuman"]
        return [listed + name for name in (*limits, *YAKU, *DORA, "open")]
    if verb in ("count", "result", "resume"):
        return [f"{player}=" for player in players]
    if verb == "abort":
        return ABORTS
    if verb in ("amend", "insert", "void", "dispute", "ruling"):
        return []
    return players


def known_players(session: Session, verb: str) -> list[str]:
    """The players of the game being kept, or of any open game; the members where a game starts or none is open."""
    try:
        with session.book.reading(missing_ok=True) as ledger:
            if verb not in GAME_VERBS or verb in STARTS:
                return ledger.roster.members
            if session.game:
                return list(ledger.game(session.game).summary.people)
            playing = [player for _number, summary in ledger.summaries(OPEN) for player in summary.people]
            return list(dict.fromkeys(playing)) or ledger.roster.members
    except Refusal:
        return []


def complete_entry(verb: str, option: str, ctx: click.Context, _param: click.Parameter, typed: str) -> list[str]:
    root = ctx.find_root().params
    players = known_players(Session(root.get("db"), None), verb)
    return candidates(verb, option, len(ctx.params.get("words") or ()), typed, players)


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


COMMANDS = options.commands(completion)
