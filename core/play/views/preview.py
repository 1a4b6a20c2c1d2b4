from typing import Any

from django.http import HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from core.accounts.visitor import SiteRequest
from core.picture import Box, raster
from core.play.game import Game


@require_safe
def preview(request: SiteRequest, game: Game[Any], name: str) -> HttpResponse:
    """Serves the picture for a shared link. It always shows the start, never a position."""
    deal = game.deal(name, request)
    stage = game.poster(deal)
    picture = raster.png(stage.shapes(deal.puzzle.lit(0)), Box(0, 0, stage.width, stage.height))
    response = HttpResponse(picture, content_type="image/png")
    if deal.recorded:
        patch_cache_control(response, public=True, max_age=3600)
    return response
