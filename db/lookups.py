"""The queries that find events by an index. Each is built once, since building one takes longer than running it."""

from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, case, text
from sqlalchemy.orm import Mapped, aliased
from sqlmodel import and_, col, func, or_, select

from db.schema import EventRow

SEQ, STREAM, MARK = col(EventRow.seq), col(EventRow.stream), col(EventRow.mark)
_IS_THE_STREAM, _IS_ABOVE = STREAM == bindparam("stream"), STREAM > bindparam("above")
_STREAMS = func.json_each(bindparam("streams")).table_valued("value")  # one parameter binds faster than hundreds


def _of_marks(value: ColumnElement[int] | Mapped[int]) -> Select[Any]:
    """Select one value from each stream's marked events, by stream."""
    return select(value).where(MARK.is_not(None)).group_by(STREAM).order_by(STREAM)


_HEAD, _COUNT = select(func.max(SEQ)).scalar_subquery(), select(func.count()).select_from(EventRow)
HEAD_AND_COUNT = select(_HEAD, _COUNT.scalar_subquery())
HEAD_AND_COUNT_AFTER = select(_HEAD, _COUNT.where(SEQ > bindparam("after")).scalar_subquery())

OF_STREAM = select(SEQ).where(_IS_THE_STREAM).order_by(SEQ)
OF_TYPES = OF_STREAM.where(col(EventRow.type).in_(bindparam("types", expanding=True)))
OF_STREAMS = select(SEQ).where(STREAM.in_(select(_STREAMS.c.value))).order_by(STREAM, SEQ)
LENGTH = select(func.count()).select_from(EventRow).where(_IS_THE_STREAM)
STREAM_NUMBERS = select(STREAM).where(_IS_ABOVE).distinct().order_by(STREAM)
LAST_STREAM = select(STREAM).order_by(STREAM.desc()).limit(1)
FIRST_MARKS = _of_marks(func.min(SEQ)).where(_IS_ABOVE)
LAST_MARKS = _of_marks(func.max(SEQ)).where(_IS_ABOVE)
LAST_MARKS_THAT_ARE = LAST_MARKS.having(MARK == bindparam("mark"))
OFTEN_MARKED = _of_marks(STREAM).having(func.count() > bindparam("more_than"))

MARKED_AFTER = select(func.max(SEQ)).where(MARK.is_not(None), SEQ > bindparam("after")).group_by(STREAM)
LISTED_AFTER = select(SEQ).where(or_(MARK.is_not(None), _IS_THE_STREAM), SEQ > bindparam("after")).order_by(SEQ)
WRITTEN_AFTER = select(STREAM).where(SEQ > bindparam("after")).distinct()
HASH = select(EventRow.hash).where(SEQ == bindparam("seq"))
LATEST = select(SEQ).where(_IS_ABOVE).order_by(SEQ.desc()).limit(1)


@cache
def statement(query: Select[Any], hint: str, hiding_index: str | None) -> Select[Any]:
    """Select a query's column as JSON, which is quicker than rows, from the events up to `head`.

    With a `hiding_index`, each stream ends before its first event after `until`. The `unordered` stream loses only
    the events after that time.
    """
    visible = SEQ <= bindparam("head")
    if hiding_index:
        late = aliased(EventRow)
        since = case((STREAM == bindparam("unordered"), SEQ), else_=0)
        hiding = select(text("1")).where(
            late.stream == STREAM, col(late.seq).between(since, SEQ), col(late.at) > bindparam("until")
        )
        visible = and_(visible, ~hiding.with_hint(late, f"INDEXED BY {hiding_index}").exists())
    return select(func.json_group_array(*query.where(visible).with_hint(EventRow, hint).subquery().c))
