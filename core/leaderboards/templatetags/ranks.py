from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString

from core.leaderboards.ranking import RankedRow
from core.text import duration

register = template.Library()


@register.simple_tag
def rank_rows(rows: Iterable[RankedRow], unit: str, timed: bool, plain: bool) -> SafeString:
    """A hundred rows through a template loop cost more than all the rest of a leaderboard."""
    return SafeString("".join(_row(row, bool(unit), bool(timed), linked=row.listed and not plain) for row in rows))


def _row(row: RankedRow, counts: bool, timed: bool, linked: bool) -> str:
    name = escape(row.name)
    name = f'<a href="/player/{name}">{name}</a>' if linked else name
    if not counts and row.helped:
        name += " <small>with help</small>"
    rank = f"{row.rank:,}" if row.listed else f"({row.rank:,})"
    time = f"<td>{duration(row.seconds)}</td>" if timed or not counts else ""
    opening = '<tr class="you" aria-current="true">' if row.you else "<tr>"
    return f"{opening}<td>{rank}</td><td>{name}</td><td>{row.amount if counts else row.presses}</td>{time}</tr>"
