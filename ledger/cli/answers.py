"""Questions at the terminal. An answer may be in English or in the reader's language, and of any character width."""

import click

from ledger.cli.terminal import print_notice
from ledger.core.language import Message, _, pgettext
from ledger.core.words import fold

_YES, _NO = pgettext("an answer", "yes"), pgettext("an answer", "no")


def confirm(question: Message, err: bool = False) -> bool:
    """Ask for a yes or a no. Enter alone is a no."""
    return bool(_ask(f"{question} [y/N]", {"": False}, _("Answer y or n."), err))


def ask_yes_no_or_unknown() -> bool | None:
    return _ask("y/n/?", {"?": None}, _("Answer y, n, or ? if nobody remembers."), err=False)


def _ask(prompt: str, others: dict[str, bool | None], advice: Message, err: bool) -> bool | None:
    answers = {"y": True, "yes": True, fold(str(_YES)): True, "n": False, "no": False, fold(str(_NO)): False, **others}
    while (typed := fold(click.prompt(prompt, default="", show_default=False, err=err))) not in answers:
        print_notice(advice)
    return answers[typed]
