"""The key that each leaderboard is stored under."""

from datetime import date

from core.clock import monday

CAMPAIGN_STARS = "stars"


def race(game: str, day: date) -> str:
    return f"{game} {day}"


def week(day: date) -> str:
    return f"week {monday(day)}"


def month(day: date) -> str:
    return f"month {day.year}-{day.month:02}"


def streaks(day: date) -> str:
    return f"streak {day}"
