"""Click commands made from the table of verbs, so that the shell and scoresheets take the same words."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

from ledger.cli import options
from ledger.cli.completion import complete_entry
from ledger.cli.session import Session
from ledger.core.grammar import Words
from ledger.core.language import english
from ledger.notation.verbs import VERBS, Option

Run = Callable[..., None]


def verb_command(name: str, *examples: str, run: Run, otherwise: Run | None = None) -> click.Command:
    """`run` is given the session, the words, and the values of any options that are added to the command later.

    With no words at all, `otherwise` is run instead, if there is one.
    """
    verb = VERBS[name]

    def callback(words: tuple[str, ...], **given: Any) -> None:
        session = click.get_current_context().find_object(Session)
        typed = {option.name: given.pop(_parameter(option)) for option in verb.options}
        named = {key: [""] if values is True else values for key, values in typed.items() if values}
        if otherwise and not words and not named:
            otherwise(session, **given)
        else:
            run(session, Words(name, words, named), **given)

    params: list[click.Parameter] = [
        click.Argument(["words"], nargs=-1, metavar=verb.usage, shell_complete=partial(complete_entry, name, ""))
    ]
    params += [_option(name, option) for option in verb.options]
    return click.Command(
        name.split()[-1],
        callback=callback,
        params=params,
        help=english(verb.more or ""),
        epilog=options.example(*examples, verb.example),
    )


def _option(verb: str, option: Option) -> click.Option:
    return click.Option(
        [f"--{option.name}", _parameter(option)],
        help=english(option.help),
        is_flag=None if option.takes else True,
        multiple=bool(option.takes),
        metavar=option.takes or None,
        hidden=option.hidden,
        shell_complete=partial(complete_entry, verb, option.name),
    )


def _parameter(option: Option) -> str:
    return "option_" + option.name.replace("-", "_")
