"""The `tenbou` group. A command's module is loaded only when it is run, so `--help` and `score` start at once."""

import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ledger.cli.catalogue import WRITTEN_BY_HAND, command_names, summaries_by_job
from ledger.cli.help import Context, translate_help
from ledger.cli.languages import chosen_language, in_language
from ledger.cli.session import Session
from ledger.core.catalogues import known, languages
from ledger.core.language import _, english, help_text, one_of
from ledger.core.refusal import Refusal
from ledger.core.words import quoted, suggestion


class Tenbou(click.Group):
    context_class = Context

    def main(self, args: Sequence[str] | None = None, *more: Any, **given: Any) -> Any:
        """Choose the language first, so that help and Click's own complaints are in it too."""
        args = sys.argv[1:] if args is None else args
        if "obj" in given:  # at the prompt, which has its language
            return super().main(args, *more, **given)
        with in_language(chosen_language(args)):
            return super().main(args, *more, **given)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return command_names()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (name := cmd_name.lower()) in WRITTEN_BY_HAND:
            return _written_by_hand(name)
        if name not in command_names():
            return None
        from ledger.cli.declared import click_command  # here for start-up time

        return click_command(name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not self.get_command(ctx, args[0]) and not ctx.resilient_parsing:
            cause = _("There is no command {word}.", word=quoted(args[0]))
            raise Refusal(cause, suggestion(args[0], command_names(), _("`--help` lists them.")))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for job, summaries in summaries_by_job().items():
            with formatter.section(english(job)):
                formatter.write_dl([(name.ljust(10), english(summary)) for name, summary in summaries.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            from ledger.cli.terminal import print_refusal  # here for start-up time

            print_refusal(refusal)
            ctx.exit(1)


@cache
def _written_by_hand(name: str) -> click.Command:
    module, summary = WRITTEN_BY_HAND[name]
    defined = vars(import_module(f"ledger.cli.{module}")).values()
    command = next(found for found in defined if isinstance(found, click.Command) and found.name == name)
    command.help = f"{english(summary)}\n\n{command.help or ''}"
    translate_help(command)
    return command


@click.group(
    "tenbou",
    cls=Tenbou,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 80},
    help=help_text("A score ledger for riichi mahjong."),
    epilog=help_text("`tenbou COMMAND --help` gives each command's options and an example."),
)
@click.option(
    "--db",
    envvar="TENBOU_DB",
    type=click.Path(path_type=Path, readable=False),
    help=help_text("The ledger file. [env: TENBOU_DB]"),
)
@click.option(
    "--by",
    envvar="TENBOU_BY",
    metavar="NAME",
    help=help_text("Who is entering; else your login name. [env: TENBOU_BY]"),
)
@click.option(
    "--lang",
    envvar="TENBOU_LANG",
    metavar="|".join(languages()),
    help=help_text("The language; else the system's. [env: TENBOU_LANG]"),
)
@click.version_option(package_name="tenbou")
@click.pass_context
def tenbou(ctx: click.Context, db: Path | None, by: str | None, lang: str | None) -> None:
    if lang and not known(lang):
        cause = _("Tenbou does not speak {language}.", language=quoted(lang))
        raise Refusal(cause, _("Choose {choices}.", choices=one_of(languages())))
    given = []
    for option, value in ctx.params.items():
        if ctx.get_parameter_source(option) == ParameterSource.COMMANDLINE:
            given += [f"--{option}", str(value)]
    ctx.obj = ctx.obj or Session(db, by, given)
