"""All wording is marked for translation, and what the page can meet speaks of no shell."""

import ast
import re
from gettext import NullTranslations
from string import Formatter

import pytest
from freezegun import freeze_time

from ledger.core.language import speaking
from ledger.game.commands import GAME_VERBS
from tests.support.club import DATA, ROOT, SAMPLE

SOURCES = {
    path.relative_to(ROOT / "ledger").as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for path in sorted((ROOT / "ledger").rglob("*.py"))
}
TEMPLATES = {"_": slice(1), "gettext": slice(1), "ngettext": slice(2), "pgettext": slice(1, 2)}  # among the arguments
FROM_THE_CATALOGUE = ("cli/help.py", "cli/languages.py", "screens/words.py")  # they look up what is marked elsewhere
ON_THE_PAGE = re.compile(
    r"(game|scoring|audit|club|money|tournament|screens)/(?!commands|notation|winners)|book/(games|picking|writing|queries|book|errors)\.py|core/people"
)


def marked():
    """Each call that marks wording: its place, the call, and its templates."""
    for name, tree in SOURCES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in TEMPLATES:
                if name in FROM_THE_CATALOGUE and node.func.id != "_":
                    continue
                yield f"{name}:{node.lineno}", node, node.args[TEMPLATES[node.func.id]]


def placeholders(template):
    return {field for _text, field, _format, _conversion in Formatter().parse(template.value) if field is not None}


def test_every_template_is_a_literal():
    found = [(place, template) for place, _call, templates in marked() for template in templates]
    assert len(found) > 500
    assert [place for place, template in found if not isinstance(getattr(template, "value", None), str)] == []


def test_placeholders_match_their_figures():
    """Figures that are unpacked from a dictionary cannot be counted here."""
    wrong = []
    for place, call, templates in marked():
        wanted = set().union(*map(placeholders, templates))
        given = {keyword.arg for keyword in call.keywords}
        if call.func.id == "ngettext":
            wanted.discard("count")
        if None in given:
            matches = given - {None} < wanted
        else:
            matches = given == wanted
        if not matches:
            wrong.append((place, wanted, given))
    assert wrong == []


def test_no_module_rebinds_the_marker():
    rebound = []
    for name, tree in SOURCES.items():
        nodes = list(ast.walk(tree))
        if any(isinstance(node, ast.alias) and node.name == "_" for node in nodes):
            for node in nodes:
                stored = isinstance(node, ast.Name) and node.id == "_" and isinstance(node.ctx, ast.Store)
                if stored or (isinstance(node, ast.arg) and node.arg == "_"):
                    rebound.append(f"{name}:{node.lineno}")
    assert rebound == []


def test_what_the_page_can_meet_names_no_command_or_option():
    met = [(place, one.value) for place, _call, templates in marked() if ON_THE_PAGE.match(place) for one in templates]
    assert len(met) > 100
    assert [(place, text) for place, text in met if re.search(r"--[a-z{]|`|tenbou ", text)] == []


class Cyrillic(NullTranslations):
    """A language with no Latin letters, so any that are left were never marked."""

    def gettext(self, message):
        return re.sub(r"(\{[^{}]*\})|[A-Za-z]", lambda match: match[1] or "ж", message)

    def pgettext(self, _context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


# Names, reasons and labels are in Japanese, so that they too leave no Latin letters.
EVENING = [
    "new 秋 弁 長 出 --rules m-league",
    "riichi 弁",
    "ron 弁 3/30 --from 長 --paid 3000",
    "tsumo 秋 1000/2000",
    "draw 秋 --riichi 秋",
    "abort four-winds",
    "chombo 出",
    "ron 秋 1/30 --from 秋",
    "ron 秋 1/20 --from 弁",
    "ron 誰 1/30 --from 弁",
    "tsumo 出 mangan",
    "transfer 1000 --from 秋 --to 弁 --reason 訳",
    "dispute 1 --note 訳",
    "count 秋=25000 弁=25000 長=25000 出=25000",
    "audit",
    "ruling 1 --reason 訳",
    "ruling 1 --repay --reason 訳",
    "amend 2 'tsumo 秋 2/30' --reason 訳",
    "insert 2 draw --reason 訳",
    "void 2 --reason 訳",
    "undo",
    "resume S4 --reason 訳",
    "needs 長",
    "status",
    "explain 1",
    "explain 3",
    "end",
    "log",
    "history",
    "reseat 出=江 --reason 訳",
    "result 秋=40000 弁=30000 長=20000 出=10000",
    "result 秋=40000 弁=30000 長=20000 出=11000",
    "new 秋 弁 長",
    "new 秋 弁 長 江",
    "draw",
    "void game --game 4 --reason 訳",
    "games",
    "members add 阿 伊",
    "members alias 秋 あき",
    "members rename 阿 亜",
    "members merge 伊 亜",
    "members merge 秋 弁",
    "members",
    "season 冬 2025-01-01 2025-02-28",
    "season",
    "penalty 弁 5 --reason 訳",
    "bonus 長 5 --reason 訳",
    "revoke 12 --reason 訳",
    "terms --rate 50 --unit 円 --yakitori 5",
    "terms",
    "settle --chip-value 100 --chips 秋=1,弁=-1 --cost 長=1200",
    "pay 弁 秋 100",
    "pay 弁 秋 100 --unit 元",
    "pay 秋 弁 90000",
    "settle --cost 長=900 --rate 60 --chips 秋=2,弁=-2",
    "settle --chat",
    "bonus 長 5 --reason 訳 --standings-only",
    "result 秋=40000 弁=30000 長=20000 出=10000",
    "result 秋=40000 弁=30000 長=20000 出=10000 --again",
    "result 秋=40000 弁=30000 長=20000 出=10000 --date 2026-01-01",
    "revise --game 2 --date 2025-01-08 --reason 訳",
    "accounts",
    "accounts --chat",
    "accounts 秋",
    "accounts 弁 --from 2025-01-09",
    "accounts --season 冬 --paid",
    "accounts 亜",
    "history --club",
    "standings",
    "stats 秋",
    "explain 秋",
    "explain 秋 --game 1",
    "ratings",
    "rules",
    "fu --ankou terminal --pon simple --pair dragon --wait closed",
    "table",
    "verify",
]
# What is written the same in every language: commands, presets, ids, hashes, rounds, and calls such as 2000all.
NOTATION = re.compile(
    rf"(?:^  tenbou |(?:(?<=: )|(?<=Kim  )|(?<=\) ))(?:{'|'.join(GAME_VERBS)})\b).*(?:\n {{20,}}\S.*)*"
    r"|\b(?:tenhou(?:-3p)?|m-league|club\.\w*|[0-9a-f]{12,}|[0-9]+all|Kim)\b",
    re.MULTILINE,
)


def english_left(club, lines):
    left = {}
    with speaking(Cyrillic()):
        for line in lines:
            done = club.run(line)
            assert done.exit_code in (0, 1), done.output
            output = done.output.replace(str(club.path), "")
            if line == "rules":
                output = re.sub(r"(?m)^\S+ +\S+", "", output)  # each key and its value
            if words := re.findall("[A-Za-z]{2,}", NOTATION.sub("", output)):
                left[line] = sorted(set(words))
    return left


@freeze_time("2025-01-09 19:00:00")
def test_in_another_language_no_english_is_left(club):
    assert english_left(club, EVENING) == {}


def test_in_another_language_score_has_no_english_either(club):
    lines = ["score 3/30", "score mangan --tsumo", "score riichi,pinfu,tanyao,dora1", "score 123p33678s567p22z+2z"]
    assert english_left(club, lines) == {}


@pytest.mark.parametrize("sheet", [SAMPLE, DATA / "every-entry.sheet"], ids=lambda path: path.name)
def test_json_and_exports_are_the_same_in_every_language(club, sheet):
    club.ok(["import", sheet], "penalty Ben 5 --reason late --date 2025-01-09", "settle --rate 50 --cost Aki=100")
    lines = [f"{view} --game 1" for view in ("log", "history", "audit", "explain 1", "explain 2", "explain Aki")]
    lines += ["games", "standings", "stats Aki", "ratings", "members", "settle", "terms", "history --club", "verify"]
    lines += ["accounts", "accounts Ben"]
    lines += ["rules", "table", "score 123p33678s567p22z+2z,riichi", "fu --ankou terminal", "explain Aki"]
    lines += ["amend 2 draw --game 1 --reason slip --dry-run", "result A=1 B=2 C=-3 --points --dry-run"]

    def printed():
        outputs = {line: club.run(f"{line} --json").stdout for line in lines}
        for name in ("games.sheet", "games.jsonl", "games.csv"):
            club.ok(f"export {name} --force")
            outputs[name] = club.path.with_name(name).read_text(encoding="utf-8")
        return outputs

    english = printed()
    assert [line for line, output in english.items() if not output] == []
    with speaking(Cyrillic()):
        assert printed() == english
