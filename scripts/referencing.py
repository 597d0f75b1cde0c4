"""Turns each command's help into a section of the reference, and lists the declared ones for `--help`."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from ledger.cli.app import tenbou
from ledger.cli.catalogue import DECLARED_SUMMARIES, summaries_by_job
from ledger.commands import VERBS

PAGE = Path(__file__).parent.parent / "docs/reference/commands.md"
INTRODUCTION = """# Commands

<!-- Written by scripts/reference. Change the commands' declarations, and run that again. -->

`tenbou COMMAND --help` prints the same. These options go before the command:
"""


def summaries() -> str:
    by_job: dict[str, dict[str, str]] = {}
    for verb in (kind.verb for kind in VERBS.values() if kind.verb.job):
        by_job.setdefault(verb.job.template, {})[verb.name] = verb.summary.template
    return json.dumps(by_job, indent=2) + "\n"


def page() -> str:
    context = click.Context(tenbou)
    commands = {name: tenbou.get_command(context, name) for name in tenbou.list_commands(context)}
    paragraphs = [INTRODUCTION.strip(), options_table(tenbou)]
    jobs = [
        f"| {job} | {', '.join(f'[`{name}`](#{name})' for name in summaries)} |"
        for job, summaries in summaries_by_job().items()
    ]
    paragraphs.append("\n".join(["| To | Use |", "|---|---|", *jobs]))
    for name, command in commands.items():
        paragraphs += section(name, command)
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def section(name: str, command: click.Command) -> Iterator[str]:
    context = click.Context(command)
    usage = [piece for piece in command.collect_usage_pieces(context) if piece and piece != "[OPTIONS]"]
    examples = [line.strip() for line in command.epilog.splitlines() if line.startswith("  ")]
    yield f"## {name}"
    yield f"`{' '.join(['tenbou', name, *usage])}`"
    yield command.help.strip()
    yield options_table(command)
    yield "\n".join(["```sh", *examples, "```"])
    for subname, subcommand in getattr(command, "commands", {}).items():
        yield from section(f"{name} {subname}", subcommand)


def options_table(command: click.Command) -> str:
    records = [param.get_help_record(click.Context(command)) for param in command.params]
    rows = [f"| `{in_a_cell(option)}` | {in_a_cell(about)} |" for option, about in filter(None, records)]
    return "\n".join(["| Option | Meaning |", "|---|---|", *rows]) if rows else ""


def in_a_cell(text: str) -> str:
    return text.replace("|", "\\|")


if __name__ == "__main__":
    DECLARED_SUMMARIES.write_text(summaries(), encoding="utf-8")
    PAGE.write_text(page(), encoding="utf-8")
