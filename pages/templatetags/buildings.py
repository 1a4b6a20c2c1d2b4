"""Pictures for the templates of core's pages, whose views know nothing of towers."""

from collections.abc import Sequence

from django import template
from django.utils.safestring import SafeString

from core.daily.calendars import Month
from core.daily.scoring import DayTotal
from core.leaderboards.podium import podium_places
from pages import buildings

register = template.Library()
register.filter(podium_places)
register.simple_tag(buildings.podium_tower)


@register.simple_tag
def member_house(name: str, days: Sequence[DayTotal]) -> SafeString:
    return buildings.house(name, [day.stars > 0 for day in days])


@register.simple_tag
def nameless_houses(seed: object, count: int) -> list[SafeString]:
    """Up to five, all lit, for a page that must not say who is in a league or how they play."""
    return [buildings.house(f"{seed} {number}", [True] * 7) for number in range(min(count, 5))]


@register.simple_tag
def month_facade(month: Month, street: str) -> buildings.Facade:
    return buildings.facade(buildings.month_look(street, month.first))


@register.simple_tag
def small_month(month: Month, street: str) -> SafeString:
    lit = tuple(day.stars > 0 for day in month.days)
    return buildings.small_month(buildings.month_look(street, month.first), lit)
