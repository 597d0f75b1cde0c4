"""Bringing files in and taking them out."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from ledger.book.queries import Ledger
from ledger.cli import choosing, options
from ledger.cli.options import example
from ledger.cli.progress import BAR
from ledger.cli.session import Session, pass_session
from ledger.cli.targets import announcing_a_new_ledger, check_target
from ledger.cli.terminal import complain, present, show, tell
from ledger.core.clock import read_day, today
from ledger.core.dates import past_day
from ledger.core.language import _, gettext, help_text, one_of
from ledger.core.refusal import Refusal
from ledger.files import exporting
from ledger.files.importing import Importer
from ledger.files.incoming import Options
from ledger.files.merge.conflicts import SIDES, Answer, Conflict, Conflicts
from ledger.tournament.rounds import check_not_hidden
from ledger.views.files import merged
from ledger.views.files.imported import imported, imported_json


@click.command(
    "import",
    help=help_text(
        "A file may be a scoresheet, results as CSV, TSV or xlsx, a Tenhou or Mahjong Soul log, or a .jsonl export."
    )
    + "\n\n"
    + help_text("Each goes in whole or not at all, and games that the ledger has already are not added again."),
    epilog=example("import tonight.sheet", "import results.csv --rules m-league --dry-run"),
)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.FILE)
@click.option(
    "--rules",
    multiple=True,
    metavar="PRESET|FILE",
    help=help_text("For logs, and games that name none; else the club's."),
)
@options.settings
@click.option("--date", metavar="DATE", help=help_text("For logs, and games with no known date; else today."))
@click.option("--dates", type=click.Choice(["dmy", "mdy", "ymd"]), help=help_text("The order of day, month and year."))
@click.option("--decimal", type=click.Choice(["point", "comma"]), help=help_text("What marks decimals."))
@options.encoding
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="HEADER=MEANING",
    help=help_text("Such as Spieler=player or Fee=ignore."),
)
@click.option("--worksheet", "worksheets", multiple=True, metavar="NAME", help=help_text("Which sheet of a workbook."))
@click.option(
    "--unbalanced", is_flag=True, help=help_text("Take scores or points that do not add up as they are given.")
)
@click.option("--per-game", is_flag=True, help=help_text("The figures are each game's own, and not running totals."))
@click.option("--again", is_flag=True, help=help_text("Add every game, even if the ledger seems to have it."))
@click.option(
    "--prefer",
    type=click.Choice(SIDES),
    help=help_text("Which side settles what differs: the ledger's, or the file's. Else a terminal asks."),
)
@click.option(
    "--keep-both", is_flag=True, help=help_text("In a merge, games or entries that are much alike really were two.")
)
@click.option("--dry-run", is_flag=True, help=help_text("Say what would be added, and write nothing."))
@options.several(options.as_json, pass_session)
def import_(session: Session, files: tuple[Path, ...], date: str | None, as_json: bool, **given: Any) -> None:
    day = past_day(read_day(date), today()) if date else None
    asking = sys.stdin.isatty() and not given["prefer"]
    importer = Importer(session.book, Options(date=day, **given), _ask if asking else None)
    refused = 0
    for path in files:
        try:
            with announcing_a_new_ledger(session):
                report = importer.take(path, BAR.advance)
        except Conflicts as refusal:
            _complain_of(refusal, path)
            refused += 1
        except Refusal as refusal:
            complain(refusal)
            refused += 1
        else:
            present(as_json, partial(imported, report, given["dry_run"]), partial(imported_json, report))
    if given["dry_run"]:
        tell(_("This was a dry run: nothing was written."))
    if refused and len(files) > 1:
        tell(_("{refused} of the {count} files could not be imported.", refused=refused, count=len(files)))
    if refused:
        raise click.exceptions.Exit(1)


def _ask(conflict: Conflict) -> Answer:
    BAR.clear()
    click.echo(err=True)
    show(merged.conflict(conflict), err=True)
    answer: Answer = click.prompt(gettext("Which is right"), type=click.Choice(conflict.possible), err=True)
    return answer


def _complain_of(refusal: Conflicts, path: Path) -> None:
    complain(refusal.at(path))
    show(merged.conflicts(refusal.conflicts), err=True)
    sides = [f"--prefer {side}" for side in SIDES if all(side in one.possible for one in refusal.conflicts)]
    if sides:
        tell(_("Nothing was imported. Add {options}, or import it at a terminal to be asked.", options=one_of(sides)))
    else:
        tell(_("Nothing was imported."))
    if any("both" in one.possible for one in refusal.conflicts):
        tell(_("If those that are much alike really were two, add --keep-both."))


@click.command(
    help=help_text(
        "FILE's ending says the format: .sheet, .csv, .tsv, .xlsx, or .jsonl for everything. - prints a scoresheet."
    ),
    epilog=example("export --all club.jsonl", "export --game 1 final.sheet", "export hands.csv --table hands"),
)
@click.argument("file", type=options.FILE)
@click.option(
    "--game",
    "games",
    multiple=True,
    type=options.GAME_NUMBER,
    metavar="N",
    help=help_text("Only this game. Repeat it for more."),
)
@click.option("--all", "every", is_flag=True, help=help_text("The whole ledger, as is the default."))
@click.option(
    "--table",
    type=click.Choice(exporting.TABLES),
    help=help_text("For CSV, else results; xlsx has the first three. final is place, name, id and points."),
)
@options.several(options.period, options.force, pass_session)
def export(
    session: Session, file: Path, games: tuple[int, ...], every: bool, table: str | None, force: bool, **when: Any
) -> None:
    choosing.check_one_or_all(bool(games), every)
    if any(when.values()) and (games or every):
        raise Refusal(_("Give games or a period, not both."))

    def chosen(ledger: Ledger) -> exporting.Selection:
        return exporting.Selection(sorted(set(games)), choosing.period(ledger, **when))

    if str(file) == "-":
        with session.book.reading() as ledger:
            for text in exporting.scoresheet(ledger, chosen(ledger)):
                BAR.make_way()
                click.echo(text.encode(), nl=False)
        return

    def write(ledger: Ledger) -> None:
        selection = chosen(ledger)
        if table in ("standings", "final", "teams"):
            check_not_hidden(ledger, selection.period)
        exporting.export(ledger, file, selection, table)
        tell(_("Wrote {path}", path=file))
        choosing.tell_what_is_unsettled(ledger, selection.period)

    check_target(file, session.path, force)
    session.book.rescue(write)
