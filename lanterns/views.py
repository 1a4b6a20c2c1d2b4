from functools import cache
from itertools import count

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from core.accounts.visitor import SiteRequest, Visitor
from core.guards.outage import read_or_default
from core.play.board import still
from lanterns.models import LanternResult
from lanterns.puzzle.deal import deal_row
from lanterns.puzzle.levels import LEVELS
from lanterns.scene.strings import row_stage


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    return render(request, "lanterns/index.html", {"levels": levels_of(request.visitor)})


def levels_of(visitor: Visitor) -> list[dict[str, object]]:
    won = LanternResult.objects.filter(player=visitor.player, stars__gt=0).values_list("puzzle", "stars")
    stars: dict[str, int] = read_or_default({}, lambda: dict(won)) if visitor.known else {}
    levels: list[dict[str, object]] = []
    for number, level in enumerate(LEVELS):
        stem = f"row-{number}-"
        earned = [each for name, each in stars.items() if name.startswith(stem)]
        serial = next(serial for serial in count() if f"{stem}{serial}" not in stars)
        levels.append(
            {"level": level, "won": len(earned), "stars": sum(earned), "next": f"/lanterns/{stem}{serial}"}
            | {"row": serial + 1, "picture": sample(number)}
        )
    return levels


@cache
def sample(level: int) -> SafeString:
    """A row that no address deals, so that its lit lanterns give nothing away."""
    row = deal_row(f"sample-{level}", LEVELS[level])
    return still(row_stage(row, level), row.goal(0))
