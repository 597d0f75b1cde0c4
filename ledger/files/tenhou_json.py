"""Tenhou's JSON logs, as its viewer and editor save them, and as converters write Mahjong Soul's games."""

import re
from contextlib import suppress
from decimal import Decimal
from typing import Any

from msgspec import DecodeError, Struct, json

from ledger.core.dates import read_date
from ledger.core.disk import GET_WHOLE_COPY
from ledger.core.event import Day
from ledger.core.language import Wording, _
from ledger.core.players import Players
from ledger.core.refusal import Refusal
from ledger.core.words import fold
from ledger.files.tenhou import LoggedGame, LoggedHand, table_names, value_of
from ledger.game.events import Abort, Draw, Outcome, Ron, Tsumo, Win
from ledger.game.notation import ABORTS_IN_JAPANESE
from ledger.game.state import STICK
from ledger.scoring.presets import preset, standard
from ledger.scoring.yaku import usual_name

_SOUL_REFERENCE = re.compile(r"(?:([0-9]{6})-)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SOUL_RANKED = re.compile("(?:銅|銀|金|玉|王座)の間")
_SOUL_YAKU = {
    "役牌:自風牌": "seat-wind",
    "役牌:場風牌": "round-wind",
    "役牌:白": "haku",
    "役牌:發": "hatsu",
    "役牌:中": "chun",
}

# A hand is a list: round, honba and sticks; scores; dora; ura; each seat's tiles, draws and discards; the result.
Deal = list[list[int | str | list[int | str]]]


class _Rule(Struct):
    disp: str = ""
    aka: int = 0
    aka51: int = 0
    aka52: int = 0


class _Log(Struct):
    log: list[Deal]
    name: list[str | None] | None = None
    title: Any = None  # free text at Tenhou; from Mahjong Soul, the room and the time
    rule: _Rule | None = None
    ref: str = ""
    sc: list[Decimal] = []


def read_tenhou_json(text: str) -> LoggedGame:
    try:
        return _game(json.decode(text, type=_Log))
    except (DecodeError, RecursionError) as error:
        cause = _("This is JSON, but not a whole Tenhou log ({error}).", error=str(error))
        raise Refusal(cause, _("Check that it is the right file.")) from None
    except (LookupError, ValueError, TypeError, ArithmeticError) as error:
        raise _damaged(str(error)) from None


def _damaged(error: Wording) -> Refusal:
    return Refusal(_("This Tenhou log is damaged ({error}).", error=error), GET_WHOLE_COPY)


def _game(log: _Log) -> LoggedGame:
    rule = log.rule or _Rule("喰赤")
    seats = 3 if "三" in rule.disp or not any(log.log[0][1][3:]) else 4
    names = dict(enumerate(log.name or ()))
    players = table_names([names.get(seat) or "" for seat in range(seats)])
    hands = [_hand(deal, following, players) for deal, following in zip(log.log, [*log.log[1:], None], strict=True)]
    figures = [figure for figure in log.sc[: 2 * seats] if abs(figure) < 10**7]
    scores, points = tuple(map(int, figures[::2])), tuple(round(figure * 1000) for figure in figures[1::2])

    title = [part for part in log.title if isinstance(part, str)] if isinstance(log.title, list) else []
    room = " ".join([rule.disp, *title[:1]])
    ranked = bool(_SOUL_RANKED.search(room))
    if not _SOUL_REFERENCE.match(log.ref) and not ranked:
        settings = _tenhou_settings(log.rule)
        return LoggedGame(_("a Tenhou log (JSON)"), standard(seats), players, settings, hands, scores, points, log.ref)

    settings = []
    if gives_length := bool(re.search("[東南]", room)):  # converters leave it out of a game for three
        settings.append("length=east" if "東" in room else "length=south")
    if not ranked:
        settings.append(f"red_fives={_has_red_fives(rule)}")
    kind, usual = _("a Mahjong Soul log"), preset("majsoul-3p" if seats == 3 else "majsoul")
    date = _soul_date(log.ref, title)
    return LoggedGame(
        kind, usual, players, settings, hands, scores, points, log.ref, date, gives_length, () if ranked else ("uma",)
    )


def _tenhou_settings(rule: _Rule | None) -> list[str]:
    if not rule:
        return []
    return [
        "length=east" if "東" in rule.disp else "length=south",
        f"red_fives={_has_red_fives(rule)}",
        f"open_tanyao={'喰' in rule.disp or not re.search('[東南]', rule.disp)}",
    ]


def _has_red_fives(rule: _Rule) -> bool:
    return bool("赤" in rule.disp or rule.aka or rule.aka51 or rule.aka52)


def _soul_date(reference: str, title: list[str]) -> Day | None:
    """Return the date in the reference, or else in the title, whose time is in the converter's own zone and format."""
    written = title[1:2]
    if (match := _SOUL_REFERENCE.match(reference)) and match[1]:
        written.insert(0, f"20{match[1]}")
    for text in written:
        with suppress(Refusal):
            return read_date(text)
    return None


def _hand(deal: Any, following: Any, players: Players) -> LoggedHand:
    seats, result = range(len(players)), deal[-1]
    before = [int(deal[1][seat]) for seat in seats]
    discards = [[str(tile) for tile in deal[6 + 3 * seat]] for seat in seats]
    riichi = [seat for seat in seats if any(tile.startswith("r") for tile in discards[seat])]
    just_declared = [seat for seat in riichi if discards[seat][-1].startswith("r")]
    changes = [sum(int(change[seat]) for change in result[1::2]) for seat in seats]

    outcome: Outcome
    if result[0] == "和了":
        outcome = _win(deal, players, [players[seat] for seat in just_declared])
    elif result[0] in ABORTS_IN_JAPANESE:
        outcome = Abort(ABORTS_IN_JAPANESE[result[0]])
        if following:  # the log does not say whose discard aborted the hand, but their stick stayed in their tray
            riichi = [seat for seat in riichi if seat not in just_declared or following[1][seat] != before[seat]]
    else:
        surely_tenpai = set(riichi)
        if following and following[0][0] == deal[0][0]:  # the dealer kept the deal
            surely_tenpai.add(deal[0][0] % 4)
        outcome = _draw(result[0], changes, surely_tenpai, players)

    declared = tuple(players[seat] for seat in riichi)
    unpaid = outcome.discarder if isinstance(outcome, Ron) and outcome.riichi_tile else None
    after = [before[seat] + changes[seat] for seat in seats]
    for seat in riichi:
        if players[seat] != unpaid:
            after[seat] -= STICK
    round_, honba, sticks = deal[0]
    return LoggedHand(round_, honba, sticks, tuple(before), declared, outcome, tuple(after))


def _win(deal: Any, players: Players, just_declared: list[str]) -> Outcome:
    wins, pao = [], ""
    for winner, _payer, liable, size, *yaku in deal[-1][2::2]:
        is_open = any(re.search("[cpm]", str(draw)) for draw in deal[5 + 3 * winner])
        value = value_of([_yaku(text) for text in yaku], is_open, _size(size))
        wins.append(Win(players[winner], value))
        if liable != winner:
            pao = players[liable]
    discarder = players[deal[-1][2][1]]
    if discarder == wins[0].player:
        return Tsumo(wins[0], pao)
    return Ron(tuple(wins), discarder, pao, discarder in just_declared)


def _size(text: str) -> str:
    """Return the fu, or mangan where the log leaves them out. Above that, the yaku say all."""
    if fu := re.match("([0-9]+)符", text):
        return f"{fu[1]}fu"
    if text.startswith("満貫"):
        return "mangan"
    return ""


def _yaku(text: str) -> tuple[str, int]:
    match = re.fullmatch(r"(自風|場風|.+?)(?: [東南西北])?\((?:([0-9]+)飜|.{0,3}役満)\)", fold(text))
    if not match or not (name := _SOUL_YAKU.get(match[1]) or usual_name(match[1])):
        raise _damaged(_("unknown yaku {name}", name=text))
    return name, int(match[2] or 1)


def _draw(kind: str, changes: list[int], surely_tenpai: set[int], players: Players) -> Draw:
    """Return a draw. Without noten payments, the riichi and the next deal show all of the tenpai that matters."""
    gained = tuple(player for player, change in zip(players, changes, strict=True) if change > 0)
    if kind == "流し満貫":
        return Draw(tuple(player for seat, player in enumerate(players) if seat in surely_tenpai), gained)
    if kind not in ("流局", "全員聴牌", "全員不聴"):
        raise _damaged(_("unknown result {name}", name=kind))
    if gained:
        return Draw(gained)
    if kind == "全員聴牌" or (kind == "流局" and surely_tenpai):
        return Draw(players)
    return Draw(())
