"""The `tenbou` group. A command's module is loaded only when it is run, so `--help` and `score` start at once."""

from importlib import import_module
from pathlib import Path
from typing import Any

import click

from ledger.cli.session import Session, complain
from ledger.refusal import Refusal
from ledger.words import quoted, suggestion

# Each command's module and its line in `--help`.
JOBS = {
    "Log a hanchan": {
        "new": ("entries", "Start a game."),
        "riichi": ("entries", "Declare riichi."),
        "ron": ("entries", "Enter a win on a discard."),
        "tsumo": ("entries", "Enter a self-drawn win."),
        "draw": ("entries", "Enter an exhaustive draw, with who was tenpai."),
        "abort": ("entries", "Enter an abortive draw."),
        "chombo": ("entries", "Enter a chombo."),
        "end": ("entries", "Stop a game early, as when time is called, and settle it."),
        "undo": ("entries", "Take back the last entry or correction."),
        "status": ("games", "Show where each open game stands."),
        "log": ("games", "Show a game hand by hand."),
        "needs": ("games", "Show what a player needs to move up."),
        "score": ("scoring", "Work out what a hand is worth."),
        "fu": ("scoring", "Add up the fu of a hand from its parts."),
        "table": ("scoring", "Print the score table."),
        "rules": ("rules", "Print a rule card, or set the club's rules."),
        "play": ("play", "Keep score at a prompt, with the scoreboard in view."),
        "serve": ("serve", "Keep score on a page, for the phone on the table."),
    },
    "Settle a club's scores": {
        "result": ("entries", "Enter a game by its final scores."),
        "games": ("games", "List the games."),
        "standings": ("standings", "Rank the players."),
        "settle": ("money", "Close an evening: each balance, and who pays whom."),
        "pay": ("money", "Record a payment for an evening."),
        "terms": ("money", "Show or set the club's rate, unit and extras."),
        "penalty": ("club", "Take points from a player's total."),
        "bonus": ("club", "Add points to a player's total."),
        "revoke": ("club", "Take back a penalty, a payment or another club entry."),
        "members": ("club", "List, rename or merge members."),
        "season": ("club", "List the seasons, or name one."),
        "stats": ("standings", "Show a player's statistics."),
        "ratings": ("standings", "Rate the players by Tenhou R."),
        "chart": ("standings", "Draw a game's scores or a season's totals."),
        "report": ("standings", "Write standings, charts and logs as one HTML file."),
        "import": ("files", "Bring in scoresheets, spreadsheets, Tenhou logs or exports."),
        "export": ("files", "Write games out as a scoresheet, spreadsheet or JSON Lines."),
    },
    "Audit a disputed payment": {
        "explain": ("audit", "Explain a hand's payments or a player's total."),
        "count": ("entries", "Record what the sticks in each tray add up to."),
        "audit": ("audit", "Find the slip behind a count, and list what is open."),
        "amend": ("entries", "Replace a hand's outcome."),
        "insert": ("entries", "Put in a hand that was missed."),
        "void": ("entries", "Take out a hand, or a whole game."),
        "reseat": ("entries", "Correct who sat where."),
        "revise": ("entries", "Correct a game's rules, date, label or guests."),
        "dispute": ("entries", "Raise a dispute on a hand."),
        "ruling": ("entries", "Close a dispute or a difference between due and paid."),
        "transfer": ("entries", "Move points by a referee's decision."),
        "resume": ("entries", "Set the round, dealer, honba, sticks or scores."),
        "history": ("audit", "Show everything as it was entered."),
        "verify": ("trust", "Check the file, its hash chain and every result."),
        "backup": ("trust", "Write a checked copy of the ledger."),
    },
    "Set up": {"completion": ("completion", "Print the script for completion in your shell.")},
}
COMMANDS = {name: found for job in JOBS.values() for name, found in job.items()}


class Tenbou(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (name := cmd_name.lower()) not in COMMANDS:
            return None
        module, summary = COMMANDS[name]
        command: click.Command = import_module(f"ledger.cli.{module}").COMMANDS[name]
        if not command.short_help:
            command.short_help, command.help = summary, f"{summary}\n\n{command.help or ''}"
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0].lower() not in COMMANDS and not ctx.resilient_parsing:
            raise Refusal(
                f"There is no command {quoted(args[0])}.", suggestion(args[0], COMMANDS, "`--help` lists them.")
            )
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for job, commands in JOBS.items():
            with formatter.section(job):
                formatter.write_dl([(name.ljust(10), summary) for name, (_, summary) in commands.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            complain(refusal)
            ctx.exit(1)


@click.group(
    "tenbou",
    cls=Tenbou,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 80},
    epilog="`tenbou COMMAND --help` gives each command's options and an example.",
)
@click.option(
    "--db",
    envvar="TENBOU_DB",
    type=click.Path(path_type=Path, readable=False),
    help="The ledger file. [env: TENBOU_DB]",
)
@click.option(
    "--by", envvar="TENBOU_BY", metavar="NAME", help="Who is entering; else your login name. [env: TENBOU_BY]"
)
@click.version_option(package_name="tenbou")
@click.pass_context
def tenbou(ctx: click.Context, db: Path | None, by: str | None) -> None:
    """A score ledger for riichi mahjong."""
    ctx.obj = ctx.obj or Session(db, by)
