"""What anybody with a pack's link can do."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from core.accounts.visitor import SiteRequest
from core.guards.origin import allow_own_scripts
from core.picture import Box, raster
from towers.packs.files import export_pack, file_slug
from towers.packs.models import MAX_TOWERS, Pack
from towers.packs.progress import others_statistics, pack_skyline
from towers.packs.views.access import pack_view
from towers.scene.city import HEIGHT, WIDTH
from towers.scene.miniature import STREET_TOWERS, street_scene


@allow_own_scripts
@require_safe
@pack_view()
def detail(request: SiteRequest, pack: Pack) -> HttpResponse:
    towers, is_author = list(pack.shown_towers()), pack.author == request.visitor.user
    context = {
        "pack": pack,
        "skyline": pack_skyline(towers, request.visitor),
        "is_author": is_author,
        "rows": others_statistics(pack, towers) if is_author else [],
        "most": MAX_TOWERS,
    }
    return render(request, "packs/detail.html", context)


@require_safe
@pack_view()
def preview(request: SiteRequest, pack: Pack) -> HttpResponse:
    """The picture beside a shared link, and on the pack's tile."""
    shapes = street_scene([(tower.drawn_plan, tower.look) for tower in pack.shown_towers()[:STREET_TOWERS]])
    response = HttpResponse(raster.png(shapes, Box(0, 0, WIDTH, HEIGHT)), content_type="image/png")
    if not pack.hidden:
        patch_cache_control(response, public=True, max_age=3600)
    return response


@require_safe
@pack_view()
def export(request: SiteRequest, pack: Pack) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"{file_slug(pack)}.toml")}
    return HttpResponse(export_pack(pack), content_type="application/toml; charset=utf-8", headers=headers)
