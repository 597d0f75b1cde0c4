"""What may come next in an entry, for the shell and for the prompt."""

from collections.abc import Sequence

import click
from click.shell_completion import get_completion_class

from ledger.cli import options
from ledger.cli.session import Session
from ledger.entry.verbs import ABORTS, STARTS, VERBS
from ledger.refusal import Refusal
from ledger.words import fold


def candidates(verb: str, option: str, position: int, typed: str, players: Sequence[str]) -> list[str]:
    """Whole words for the value of an `option`, or else for the word at `position` after the verb."""
    from ledger.rules.presets import preset_names
    from ledger.rules.settings import KEYS, choices
    from ledger.scoring.payments import LIMITS
    from ledger.scoring.yaku import DORA, YAKU

    takes = next((one.takes for one in VERBS[verb].options if one.name == option), "") if verb in VERBS else ""
    listed = typed[: typed.rfind(",") + 1]
    words: Sequence[str]
    if option == "rules":
        words = preset_names()
    elif option == "set":
        words = [f"{key}={value}" for key in KEYS for value in choices(key) or [""]]
    elif option:
        words = [listed + player for player in players] if takes in ("PLAYER", "A,B") else []
    elif (verb in ("ron", "tsumo") and position % 2) or verb == "score":
        words = [listed + name for name in (*([] if listed else [*LIMITS, "yakuman"]), *YAKU, *DORA, "open")]
    elif verb in ("count", "result", "resume"):
        words = [f"{player}=" for player in players]
    else:
        words = (
            ABORTS if verb == "abort" else [] if verb in ("amend", "insert", "void", "dispute", "ruling") else players
        )
    return [word for word in words if fold(word).startswith(fold(typed))]


def known_players(session: Session, verb: str) -> list[str]:
    """The players of the game being kept, or of any open game; the members where a game starts or none is open."""
    from ledger.book.queries import OPEN

    try:
        with session.book.reading(missing_ok=True) as ledger:
            if verb in VERBS and verb not in STARTS:
                tables = (
                    [ledger.game(session.game).players]
                    if session.game
                    else [c.players for _, c in ledger.summaries(OPEN)]
                )
                if tables:
                    return list(dict.fromkeys(player for table in tables for player in table))
            return ledger.roster.members
    except Refusal:
        return []


def complete_entry(verb: str, option: str, ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    root = ctx.find_root().params
    players = known_players(Session(root.get("db"), None), verb)
    return candidates(verb, option, len(ctx.params.get("words") or ()), typed, players)


@click.command(epilog=options.example("completion bash"))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """To use it, add this to ~/.bashrc: eval "$(tenbou completion bash)" """
    script = get_completion_class(shell)
    assert script
    click.echo(script(ctx.find_root().command, {}, "tenbou", "_TENBOU_COMPLETE").source())


COMMANDS = options.commands(completion)
