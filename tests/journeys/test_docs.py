"""The examples in the docs and in --help do what they say."""

import re
import shlex
import shutil

import pytest
from freezegun import freeze_time

from ledger.cli.catalogue import command_names
from ledger.game.commands import GAME_VERBS
from ledger.scoring.settings import KEYS
from scripts import referencing
from tests.support.club import ROOT, SAMPLE

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

# A block of commands, or a file: a block right after a line that ends in its name and a colon.
BLOCK = re.compile(r"(?:`([\w.-]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


def path_of(page):
    return page.relative_to(ROOT).as_posix()


def as_pattern(shown):
    """A line of `...` stands for any lines, and `...` in a line for the rest of it."""
    lines = (
        r"(?:.*\n)*" if line == "..." else re.escape(line).replace(r"\.\.\.", ".*") + r"\n"
        for line in shown.splitlines()
    )
    return "".join(lines)


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in text_of(page)], ids=path_of)
def test_the_examples(club, zone, page):
    zone("UTC")
    shutil.copytree(SAMPLE.parent, "docs")
    for name, kind, body in BLOCK.findall(text_of(page)):
        if kind != "console" and name:
            club.file(name, body)
        for example in body.split("$ tenbou ")[1:] if kind == "console" else ():
            command, _, shown = example.partition("\n")
            with freeze_time("2025-01-09 21:00"):
                done = club.run(shlex.split(command, comments=True))
            failing = shown.startswith("Error") or "# exits with 1" in command
            assert done.exit_code == failing, f"{command}: {done.output}"
            if shown.startswith("Error"):
                output = done.stderr
            elif "# with a reminder" in command:
                output = done.output  # results and messages together, as a terminal shows them
            else:
                output = done.stdout
            assert not shown or re.fullmatch(as_pattern(shown), output), f"{command}:\n{output}"


def test_every_command_and_rule_is_in_the_docs():
    docs = "".join(map(text_of, PAGES))
    assert [name for name in command_names() if not re.search(rf"(`|tenbou ){name}\b", docs)] == []
    assert [key for key in KEYS if f"`{key}`" not in text_of(ROOT / "docs/reference/rules.md")] == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=path_of)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", text_of(page))
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=path_of)
def test_links_to_headings_find_them(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", text_of(page)):
        target = page.parent / name if name else page
        assert anchor in anchors_of(target), f"{name}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = text_of(ROOT / "README.md")
    assert [path for path in map(path_of, PAGES[1:]) if f"]({path})" not in readme] == []


@pytest.mark.parametrize("verb", GAME_VERBS)
def test_the_example_of_each_entry(table, verb):
    table.ok("ron ben 3/30 --from cho", "ron aki 1/30 --from dee", "draw", "dispute 1 --note x")
    before = len(table.query("SELECT seq FROM event"))
    table.ok(GAME_VERBS[verb].verb.example)
    assert len(table.query("SELECT seq FROM event")) > before


def test_the_reference_of_the_commands_is_up_to_date():
    assert text_of(referencing.PAGE) == referencing.page(), "run scripts/reference"
    assert text_of(referencing.DECLARED_SUMMARIES) == referencing.summaries(), "run scripts/reference"


def test_the_architecture_quotes_the_source_and_names_files_that_exist():
    page = text_of(ROOT / "docs/architecture.md")
    quoted = re.findall(r"`(ledger/[\w/]+\.py)`[^`]*```python\n(.*?)```", page, re.DOTALL)
    assert [name for name, code in quoted if code in text_of(ROOT / name)] == [
        f"ledger/club/{name}.py" for name in ("commands", "events", "decisions")
    ]
    sources = [path.as_posix() for folder in ("ledger", "db") for path in (ROOT / folder).rglob("*.py")]
    named = re.findall(r"`(?:\.\./)?([\w/]+\.py)`", page)
    assert [name for name in named if not any(source.endswith(f"/{name}") for source in sources)] == []
