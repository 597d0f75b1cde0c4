"""How a table of standings is ranked."""

import re

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.figures import bounded
from ledger.core.language import Message, _, ngettext
from ledger.core.refusal import Refusal
from ledger.core.words import fold, quoted

MOST_GAMES = 99_999


class Ranking(Struct, frozen=True):
    """What players are ranked `by`: total, average, place, best or streak. The last two count `games`.

    Only those with at `least` so many games are ranked, and `guests` says whether what was played as one counts.
    """

    by: str = "total"
    games: int = 0
    least: int = 0
    guests: bool = True

    def changed(self, rank: str | None = None, least: int | None = None, guests: bool | None = None) -> "Ranking":
        """Return the ranking with these settings, where they are not None. `rank` is as it is typed."""
        ranking = self
        if rank is not None:
            match = re.fullmatch(r"(total|average|place)|(best|streak)[-: ]?([1-9][0-9]{0,3})", fold(rank))
            if not match:
                cause = _("There is no ranking {text}.", text=quoted(rank))
                raise Refusal(cause, _("Choose total, average, place, best:N or streak:N."), field="rank")
            ranking = replace(ranking, by=match[1] or match[2], games=int(match[3] or 0))
        if least is not None:
            ranking = replace(ranking, least=bounded(least, _("the minimum of games"), 0, MOST_GAMES))
        if guests is not None:
            ranking = replace(ranking, guests=guests)
        return ranking

    @property
    def spelled(self) -> str:
        return f"{self.by}:{self.games}" if self.games else self.by

    @property
    def needed(self) -> int:
        """The games that it takes to be ranked. An average needs one, and a streak its length."""
        if self.by in ("average", "place"):
            return max(self.least, 1)
        if self.by == "streak":
            return max(self.least, self.games)
        return self.least

    @property
    def remarks(self) -> list[Message]:
        """The settings that are not as usual, in words."""
        parts = []
        if self.by != "total":
            parts.append(_("ranked by {ranking}", ranking=self.title))
        if self.least:
            parts.append(ngettext("at least {count} game", "at least {count} games", self.least))
        if not self.guests:
            parts.append(_("without guests"))
        return parts

    @property
    def title(self) -> Message:
        return {
            "total": _("total"),
            "average": _("average"),
            "place": _("average place"),
            "best": ngettext("best game", "best {count} games", self.games),
            "streak": _("best {games} in a row", games=self.games),
        }[self.by]
