"""Click commands, derived from the commands' declarations."""

from functools import cache, partial
from typing import Any

import click

from ledger.cli import options
from ledger.cli.catalogue import LISTINGS
from ledger.cli.completion import complete_entry
from ledger.cli.entering import enter
from ledger.cli.help import translate_help
from ledger.cli.session import pass_session
from ledger.commands import VERBS
from ledger.core.command import Option
from ledger.core.language import english, help_text
from ledger.core.parameters import Parameter, options_of, signature, usage_of
from ledger.core.spelling import Words
from ledger.game.commands import Correction, InGame, Row, Undo
from ledger.money.commands import Settle
from ledger.tournament.commands import TakesEntrants


@cache
def click_command(verb: str) -> click.Command:
    """Make the command of a verb. Click only sorts its words, so the shell and scoresheets read them alike."""
    kind, declared = VERBS[verb], options_of(verb)

    def callback(args: tuple[str, ...], **given: Any) -> None:
        typed = {name: given.pop(_key(name)) for name in declared}
        words = Words(verb, args, {name: [""] if texts is True else texts for name, texts in typed.items() if texts})
        pass_session(enter)(words, **given)

    args = click.Argument(["args"], nargs=-1, metavar=usage_of(verb), shell_complete=partial(complete_entry, verb, ""))
    takes_figures = kind is Row or any(argument.spelling.input == "amount" for argument in signature(kind).arguments)
    command = click.Command(
        verb.split()[-1],
        {"ignore_unknown_options": takes_figures},  # so that -20 is a figure
        callback,
        [args, *(_option(verb, name, parameter) for name, parameter in declared.items())],
        "\n\n".join(map(english, [kind.verb.summary, *kind.verb.more])),
        options.example(*([verb] if (verb, 0) in LISTINGS else []), kind.verb.example),
    )
    if issubclass(kind, InGame):
        options.game(command)
    if issubclass(kind, Correction | Undo):
        click.option("--yes", "-y", is_flag=True, help=help_text("Do not ask first."))(command)
    if issubclass(kind, Settle):
        options.chat(command)
    if issubclass(kind, TakesEntrants):
        about = help_text("A list of players as CSV or xlsx, with their teams and ids if they have any.")
        options.encoding(click.option("--players", type=options.FILE, metavar="FILE", help=about)(command))
    translate_help(options.as_json(options.dry_run(command)))
    return command


def subcommands(group: str) -> list[click.Command]:
    return [click_command(verb) for verb in VERBS if verb.startswith(f"{group} ")]


def _option(verb: str, name: str, parameter: Parameter) -> click.Option:
    assert isinstance(parameter.declared, Option)
    about = parameter.declared.help if name == parameter.option else parameter.declared.opposite
    return click.Option(
        [f"--{name}", _key(name)],
        help=english(about or ""),
        is_flag=parameter.is_flag or None,
        multiple=not parameter.is_flag,
        metavar=parameter.metavar or None,
        hidden=not about,
        shell_complete=partial(complete_entry, verb, name),
    )


def _key(option: str) -> str:
    return "option_" + option.replace("-", "_")
