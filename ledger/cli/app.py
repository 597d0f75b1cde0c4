"""The `tenbou` group. A command's module is loaded only when it is run, so `--help` and `score` start at once."""

from importlib import import_module
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ledger.cli.catalogue import COMMANDS, JOBS
from ledger.cli.session import Session
from ledger.language import _, gettext
from ledger.refusal import Refusal
from ledger.words import quoted, suggestion


class Tenbou(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (name := cmd_name.lower()) not in COMMANDS:
            return None
        module, summary = COMMANDS[name]
        command: click.Command = import_module(f"ledger.cli.{module}").COMMANDS[name]
        if not command.short_help:
            command.short_help, command.help = str(summary), f"{summary}\n\n{command.help or ''}"
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0].lower() not in COMMANDS and not ctx.resilient_parsing:
            cause = _("There is no command {word}.", word=quoted(args[0]))
            raise Refusal(cause, suggestion(args[0], COMMANDS, _("`--help` lists them.")))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for job, commands in JOBS.items():
            with formatter.section(str(job)):
                formatter.write_dl([(name.ljust(10), str(summary)) for name, (_module, summary) in commands.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            from ledger.cli.terminal import complain  # here for start-up time

            complain(refusal)
            ctx.exit(1)


@click.group(
    "tenbou",
    cls=Tenbou,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 80},
    help=gettext("A score ledger for riichi mahjong."),
    epilog=gettext("`tenbou COMMAND --help` gives each command's options and an example."),
)
@click.option(
    "--db",
    envvar="TENBOU_DB",
    type=click.Path(path_type=Path, readable=False),
    help=gettext("The ledger file. [env: TENBOU_DB]"),
)
@click.option(
    "--by", envvar="TENBOU_BY", metavar="NAME", help=gettext("Who is entering; else your login name. [env: TENBOU_BY]")
)
@click.version_option(package_name="tenbou")
@click.pass_context
def tenbou(ctx: click.Context, db: Path | None, by: str | None) -> None:
    given = []
    for option, value in ctx.params.items():
        if ctx.get_parameter_source(option) == ParameterSource.COMMANDLINE:
            given += [f"--{option}", str(value)]
    ctx.obj = ctx.obj or Session(db, by, given)
