"""What a header says of its column. For a column of figures that is only a hint."""

import re
from collections.abc import Sequence

from msgspec import Struct

from ledger.core.language import _, one_of
from ledger.core.refusal import Refusal
from ledger.core.words import fold, quoted

_HEADERS = {
    "date": "date gamedate day played playedon playedat datetime timestamp evening datum starttime startedat "
    "日付 日時 日 対局日 開催日 年月日 開始時間 開始時刻 開始日時 対局日時 日期 开始时间 对局时间 比赛日期",
    "game": "game gameno gamenumber gameid match matchno hanchan round no nr number # "
    "局 回 回戦 試合 対局 半荘 番号 対局番号 試合番号 序号 序號 编号 編號 场次 場次 轮次 輪次 对局 對局 半庄 半莊",
    "table": "table tableno tablenumber 卓 卓番 卓番号 桌 桌号 桌號",
    "label": "label",
    "rules": "rules ruleset ルール 规则 規則",
    "id": "tenbouid",
    "seat": "seat seatname wind seatwind startingseat 席 座席 席順 家 風 座位 座次 风位 風位 方位",
    "player": "player playername name member nickname 名前 氏名 プレイヤー プレーヤー プレイヤー名 "
    "プレーヤー名 選手 選手名 対局者 メンバー ニックネーム 玩家 玩家名 玩家名称 玩家昵称 姓名 名字 昵称 暱稱 选手 雀士",
    "score": "score scores sc rawscore finalscore endscore 点数 素点 得点 持ち点 持点 最終点数 点棒 スコア "
    "點數 素點 得點 分数 分數 得分 终局点数 終局點數 最终点数 最終點數 最终得分",
    "points": "points point pts pt result finalpoints settled net +/- ポイント 収支 成績 精算 結果 "
    "积分 積分 成绩 结果 收支 结算 結算 精算点 精算分",
    "place": "place rank rk placement position 順位 着順 顺位 名次 排名 位次",
    "penalty": "penalty penalties ペナルティ ペナルティー ペナ 罰符 減点 罚分 罰分 扣分 惩罚 判罚",
    "sticks": "sticks riichisticks leftover leftoversticks kyoutaku kyotaku 供託 供托 场供",
    "guest": "guest ゲスト",
    "friendly": "friendly フレンドリー 親善試合 友谊赛 友誼賽",
    "total": "total sum totalpoints totalpt totalscore 合計 計 総合 トータル 合計ポイント "
    "合计 总计 總計 总分 總分 总pt 总积分",
    "ignore": "check checksum notes note comment comments memo time endtime venue season uma oka chip chips money yen "
    "year month week id accountid 検算 チェック 備考 メモ 会場 ウマ オカ 順位点 チップ 祝儀 金額 累計 終了時間 牌譜 "
    "备注 備註 筹码 籌碼 马点 顺位点 顺位分 结束时间 結束時間 牌谱 牌谱链接 账号id "
    "fee cumulative running runningtotal carriedforward broughtforward balance 場代 繰越 台费 累计",
    "standings": "games gamesplayed average avg averageplace averagerank firsts "
    "対局数 試合数 半荘数 平均順位 平均着順 半庄数 半莊數 对局数 對局數 场数 場數 平均顺位 一位数 一位率",
    "hands": "hand",
}
ROLES = {header: role for role, headers in _HEADERS.items() for header in headers.split()}
OF_THE_GAME = ("date", "game", "table", "label", "rules", "id", "sticks", "friendly")
OF_A_FIXTURE = ("tournament", "tournament_round", "tournament_table", "rate")
OF_A_SEAT = ("seat", "guest", "fill_in", "substitute", "seat_points", "chips", "yakitori", "bust_by")
FIGURES = ("score", "points")
OF_A_PLAYER = (*FIGURES, "place", "penalty", "ignore", "total")

_WINDS = ("east e ton 東 東家 东 东家 起家", "south s nan 南 南家", "west w sha 西 西家", "north n pei 北 北家")
SEATS = {word: seat for seat, words in enumerate(_WINDS) for word in words.split()}
_NTH = (
    r"(east|south|west|north|first|second|third|fourth|[東东南西北起]家?"
    r"|(?:player|seat|p|第)?[1-4一二三四](?:st|nd|rd|th|位|着|名)?(?:place)?|[eswn])"
)
_PENALTY = re.compile(
    r"(?<![a-z])(cho[mn]bos?|penalty|penalties|deductions?|fouls?)(?![a-z])"
    r"|チョンボ|ちょんぼ|錯和|错和|[詐诈][和胡]|ペナルティー?|ペナ$|罰符|[罰罚扣]分|減点|反則"
)
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3}
_MAPPABLE = (
    *("date", "game", "table", "label", "seat", "player", *FIGURES),
    *("place", "penalty", "sticks", "friendly", "ignore"),
)
_EXPORTED = {
    "tournament": "tournament",
    "round": "tournament_round",
    "table": "tournament_table",
    "fillin": "fill_in",
    "substitute": "substitute",
    "seatpoints": "seat_points",
}
_STAKES = {"rate": "rate", "chips": "chips", "yakitori": "yakitori", "bustby": "bust_by"}  # which 0.2.0's lacked


class Header(Struct, frozen=True):
    """A column's header. `East score` has the `role` score, the `seat` 0, and the `word` that other seats share.

    One that the user mapped is `certain`.
    """

    text: str
    role: str = ""
    seat: int | None = None
    word: str = ""
    certain: bool = False


def read_mappings(mappings: Sequence[str]) -> dict[str, str]:
    """Read each `--column HEADER=MEANING`, where a meaning is any header that is understood."""
    meant = {}
    for mapping in mappings:
        text, _equals, meaning = mapping.rpartition("=")
        if not text or (key(meaning) != "ignore" and not header(meaning, {}).role):
            cause = _("--column {mapping} is not understood.", mapping=quoted(mapping))
            meanings = one_of((*_MAPPABLE, "east", "'east score'"))
            raise Refusal(cause, _("Write HEADER=MEANING, with {meanings}.", meanings=meanings))
        meant[key(text)] = key(meaning)
    return meant


def key(text: str) -> str:
    return re.sub(r"[\s_.:'()\[\]]|(?<=\w)-", "", fold(text[:80]))


def header(text: str, mappings: dict[str, str]) -> Header:
    """Read a header. A mapping of a word that several share, such as the `pt` of `East pt`, holds for them all."""
    text_key = key(text)
    meant = mappings.get(text_key, text_key)
    of_a_wind = text_key not in mappings and re.search(r"[-_ (][eswn]\)?$", fold(text))  # `Pt-S` is not `pts`
    if (role := _role(meant, {})) and not of_a_wind:
        return Header(
            text,
            role,
            None,
            meant if text_key in mappings and text_key not in ROLES else text_key,
            text_key in mappings,
        )
    for pattern, which, what in ((f"{_NTH}(.*)", 1, 2), (f"(.+?){_NTH}", 2, 1)):
        if match := re.fullmatch(pattern, meant):
            word = match[what] or "player"
            if (role := _role(word, mappings)) in ("player", *OF_A_PLAYER):
                return Header(text, role, _seat(match[which]), word, text_key in mappings or word in mappings)
    return Header(text, word=text_key)


def header_row(texts: Sequence[str], mappings: dict[str, str]) -> list[Header]:
    """Read a row of headers. A tournament's are read only in Tenbou's export, which has them all and games' ids."""
    headers = [header(text, mappings) for text in texts]
    if not any(heading.role == "id" for heading in headers) or not _EXPORTED.keys() <= set(map(key, texts)):
        return headers
    for column, heading in enumerate(headers):
        if not heading.certain and (role := (_EXPORTED | _STAKES).get(key(heading.text))):
            headers[column] = Header(heading.text, role, word=key(heading.text))
    return headers


def named(text: str, mappings: dict[str, str]) -> tuple[str, Header] | None:
    """Split `Aki score` or `score (Aki)` into the name and the rest."""
    cuts = range(1, min(len(text), 80))
    for name, rest in [*((text[:n], text[n:]) for n in cuts), *((text[n:], text[:n]) for n in reversed(cuts))]:
        role, name = _role(key(rest), mappings), name.strip(" _-:.()[]（）\n")
        if name and role in OF_A_PLAYER and _stands_apart(text, rest):
            return name.removesuffix("'s"), Header(text, role, None, key(rest), key(rest) in mappings)
    return None


def penalty_word(text: str) -> str:
    """Return the word in a header that speaks of chombos or penalties, if there is one."""
    match = _PENALTY.search(fold(text[:80]))
    return match[0] if match else ""


def _stands_apart(text: str, part: str) -> bool:
    """Return whether a part of a text is a word of its own: `Janet` does not end in `net`."""
    at = len(part) if text.startswith(part) else len(text) - len(part)
    return not re.fullmatch("[A-Za-z][a-z]|[A-Z][A-Z]", text[at - 1 : at + 1])


def _role(word: str, mappings: dict[str, str]) -> str:
    meant = mappings.get(word, word)
    return "ignore" if meant == "ignore" else ROLES.get(meant, "")


def _seat(nth: str) -> int:
    if digit := re.search("[1-4一二三四]", nth):
        return "1234一二三四".index(digit[0]) % 4
    return (SEATS | _PLACES).get(nth, 0)
