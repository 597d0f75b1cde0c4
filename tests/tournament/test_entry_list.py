"""Entry lists as organisers keep them."""

import pytest
from openpyxl import Workbook

from ledger.core.refusal import Refusal
from ledger.files.entry_list import entry_list_from_text, read_entry_list
from ledger.tournament.commands import Entrant

TWO = [Entrant("Aki Sato", "Red", "04090012"), Entrant("Ben Lee")]


def saved(folder, text, encoding="utf-8"):
    path = folder / "entries.csv"
    path.write_bytes(text.encode(encoding))
    return path


def workbook(folder, **sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(folder / "entries.xlsx")
    return folder / "entries.xlsx"


@pytest.mark.parametrize(
    "text",
    [
        "name,team,id\nAki Sato,Red,04090012\nBen Lee\n",
        "\ufeffPLAYER;TEAM;EMA Number\r\n Aki  Sato ;Red;04090012\r\n;;\r\nBen Lee;-;n/a\r\n",
        "Players\n\n#\tWRC id\tName\tCountry\tTeam (optional)\n1\t04090012\tAki Sato\tJP\tRed\n2\t\tBen Lee\tUK\n3\n",
        "Open, 2025\nNo.;Last name;First name;Team;Player ID\n1;Sato;Aki;Red;04090012\n2;Lee;Ben\n",
        "Name,Nickname,Team,EMA-ID,\nAki Sato,aki,Red,04090012,paid\nName,Nickname,Team,EMA-ID\nBen Lee,ben\n",
        "```csv\nFirst,Last,Team,ID\n-----\nAki,Sato,Red,04090012\nBen,Lee\n```\n",
        "氏名、チーム、会員番号\nAki Sato、Red、04090012\nBen Lee\n",
    ],
)
def test_lists_with_a_header(tmp_path, text):
    assert read_entry_list(saved(tmp_path, text)) == TWO
    assert entry_list_from_text(text) == TWO


def test_a_japanese_name_has_the_family_name_first(tmp_path):
    path = saved(tmp_path, "名,姓,チーム\n太郎,山田,赤\n", "cp932")
    assert read_entry_list(path, "cp932") == [Entrant("山田 太郎", "赤")]


@pytest.mark.parametrize("top", ["", "\n", "Name\n", "Spring Open\n\nName\n", "Players\nName\n"])
def test_one_name_to_a_line(tmp_path, top):
    path = saved(tmp_path, top + 'Aki\n"Lee, Ben"\n\nCho\n')
    assert read_entry_list(path) == [Entrant("Aki"), Entrant("Lee, Ben"), Entrant("Cho")]


@pytest.mark.parametrize("separator", [", ", ";", "\t"])
def test_pasted_lines_need_no_header(separator):
    assert entry_list_from_text(separator.join(["Aki Sato", "Red", "04090012"]) + "\nBen Lee") == TWO


def test_a_workbook_keeps_ids_as_text(tmp_path):
    rows = [["Spring Open"], [], [None, "Name", "ID"], [None, "Aki", 4090012.0], [None, "Ben", "007"]]
    path = workbook(tmp_path, Notes=[["Bring tiles"]], Entries=rows)
    assert read_entry_list(path) == [Entrant("Aki", id="4090012"), Entrant("Ben", id="007")]


def test_workbooks_that_are_refused(tmp_path):
    with pytest.raises(Refusal, match="any of the worksheets 'Entries' and 'Waiting'"):
        read_entry_list(workbook(tmp_path, Entries=[["Name"], ["Aki"]], Waiting=[["Name"], ["Ben"]]))
    with pytest.raises(Refusal, match="line 2: The file does not hold the value of a formula"):
        read_entry_list(workbook(tmp_path, Entries=[["Name"], ["=B2&C2"]]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Player\nAki,Ben", "line 1: More than one column could hold the names."),
        ("Name,Surname\nAki,Sato", "line 1: More than one column could hold the names."),
        ("Name,ID,EMA number\nAki,1,2", "line 1: More than one column could hold the ids."),
        ("Name,Team,チーム\nAki,a,b", "line 1: More than one column could hold the teams."),
        ("Aki\nBen\nＡＫＩ", "line 3: 'ＡＫＩ' is also on line 1."),
        ("Name,ID\nAki,07\n\nBen,07", "line 4: The id '07' is also on line 2."),
        ("Name,Team\nAki\n,Red", "line 3: There is a team or an id, but no name."),
        ("Name,ID\n,7", "line 2: There is a team or an id, but no name."),
        ("Name,Team\nLee, Ben,Red", "line 2: 'Red' is in a column that has no header."),
        ("Name,ID\nAki,4.09E+11", "line 2: The id '4.09E+11' has been rounded by a spreadsheet program."),
        ("Name,Paid\nAki,20\nTotal,20", "line 3: 'Total' looks like a total, not an entrant."),
        ('Name\n"Aki\nBen', "line 3: A name runs over several lines."),
        ("Name\n--Aki", "line 2: '--Aki' is not a name."),
        ("Spring Open\n\nAki\nBen", "line 1: 'Spring Open' could be a title or a name."),
        ("Aki\nBen\nCho\nDai\nPlayer\nEmi", "line 5: 'Player' could be a header or a name."),
        ("Lee, Ben;Red", "line 1: The columns could be divided by any of ',' and ';'."),
        ("Name,Team\n", "The list has no entrants."),
        ("", "The list has no entrants."),
    ],
)
def test_refusals_name_the_place_and_a_way_out(tmp_path, text, cause):
    path = saved(tmp_path, text)
    with pytest.raises(Refusal) as of_file:
        read_entry_list(path)
    with pytest.raises(Refusal) as of_text:
        entry_list_from_text(text)
    assert str(of_file.value.cause) == f"{path}: {cause}"
    assert str(of_text.value.cause) == cause
    assert of_text.value.advice
    assert "--" not in str(of_text.value.advice)


def test_a_file_of_several_columns_needs_a_header(tmp_path):
    with pytest.raises(Refusal, match="line 2: There are several columns, and no header"):
        read_entry_list(saved(tmp_path, "Aki\nBen,Red,7"))


@pytest.mark.parametrize("text", ["1, Aki", "Aki, Ben, Cho", "Aki, 04090012", "Aki, Red, 7, paid"])
def test_pasted_lines_in_another_order_are_refused(text):
    with pytest.raises(Refusal, match="line 1: This does not look like a name, a team and an id"):
        entry_list_from_text(text)


def test_at_most_400_enter():
    names = [f"Entrant {number}" for number in range(401)]
    assert len(entry_list_from_text("\n".join(names[:400]))) == 400
    with pytest.raises(Refusal, match="line 401: The list has more than 400 entrants"):
        entry_list_from_text("\n".join(names))


def test_a_team_has_one_spelling():
    entrants = entry_list_from_text("Aki, First\nBen, FIRST\nCho, Ｆｉｒｓｔ")
    assert entrants == [Entrant("Aki", "First"), Entrant("Ben", "First"), Entrant("Cho", "First")]
