"""Each board's order as one integer, lower being better: a grade in the high bits and seconds in the low ones."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from core.clock import monday
from core.daily.streaks import still_alive

# Where each band of times begins. Tallies are stored by these: changing one takes a rebuild.
BANDS = (0, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600, 1800)
STARS = "stars"
_LOW = (1 << 32) - 1
_TOP = 1 << 24


def day_board(game: str, day: date) -> str:
    return f"{game} {day}"


def week_board(day: date) -> str:
    return f"week {monday(day)}"


def month_board(day: date) -> str:
    return f"month {day.year}-{day.month:02}"


def streak_board(day: date) -> str:
    return f"streak {day}"


def of_race(helped: bool, presses: int, seconds: int) -> int:
    return (helped * _TOP + min(presses, _TOP - 1)) << 32 | seconds


def of_count(count: int, seconds: int = 0) -> int:
    """For boards where more is better."""
    return (_TOP - count) << 32 | seconds


def of_player(entries: Iterable[tuple[str, date, bool, int, int, int]], campaign_stars: int) -> dict[str, int]:
    """A score for each board, from entries given as (game, day, helped, presses, seconds, stars)."""
    boards = {STARS: of_count(campaign_stars)} if campaign_stars else {}
    sums: dict[str, tuple[int, int]] = defaultdict(lambda: (0, 0))
    played = set()
    for game, day, helped, presses, seconds, stars in entries:
        played.add(day)
        boards[day_board(game, day)] = of_race(helped, presses, seconds)
        for board in (week_board(day), month_board(day)):
            sums[board] = (sums[board][0] + stars, sums[board][1] + seconds)
    boards |= {board: of_count(*total) for board, total in sums.items()}
    return boards | {streak_board(day): of_count(length) for day, length in still_alive(played)}


def seconds_in(score: int) -> int:
    return score & _LOW


def race_in(score: int) -> tuple[bool, int]:
    helped, presses = divmod(score >> 32, _TOP)
    return bool(helped), presses


def count_in(score: int) -> int:
    return _TOP - (score >> 32)


def floor_of(score: int) -> int:
    return score & ~_LOW | BANDS[bisect_right(BANDS, seconds_in(score)) - 1]
