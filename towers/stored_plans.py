"""Plans as the database holds them: text that the solver has passed."""

from collections.abc import Iterator
from functools import lru_cache

from django.core.exceptions import ValidationError
from django.utils.text import capfirst

from core.decoding import NotTextError, normalize
from towers.rules.formats import read_plan, write_plan
from towers.rules.plan import Plan, PlanError
from towers.rules.tower import Tower

PHONE_COLUMNS = PHONE_FLOORS = 8


@lru_cache(maxsize=256)
def plan_from_text(text: str) -> Plan:
    return read_plan(text)


@lru_cache(maxsize=1024)
def tower_from_text(text: str) -> Tower:
    return Tower.of(read_plan(text))


def clean_plan_text(text: str) -> str:
    try:
        return write_plan(tower_from_text(normalize(text)).plan)
    except (PlanError, NotTextError) as error:
        raise ValidationError(f"{capfirst(str(error))}.") from None


def phone_warnings(plan: Plan) -> Iterator[str]:
    if plan.width > PHONE_COLUMNS:
        yield f"It is {plan.width} columns wide, too wide for a phone: more than {PHONE_COLUMNS} are hard to tap."
    if plan.height > PHONE_FLOORS:
        yield f"It is {plan.height} floors tall: on a phone, more than {PHONE_FLOORS} are hard to tap."
