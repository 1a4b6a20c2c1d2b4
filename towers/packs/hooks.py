from uuid import UUID

from django.urls import reverse

from core.hooks import DashboardFigure, Hooks
from towers.packs.models import Pack


def export_packs(player: UUID) -> dict[str, object]:
    packs = Pack.objects.filter(author__player=player).prefetch_related("towers").order_by("made")
    return {"packs": [_export_pack(pack) for pack in packs]}


def _export_pack(pack: Pack) -> dict[str, object]:
    fields = ("id", "title", "story", "made", "changed", "offered", "featured", "hidden")
    tower_fields = ("id", "name", "story", "look", "plan", "par", "grade", "removed")
    towers = [{field: getattr(tower, field) for field in tower_fields} for tower in pack.towers.all()]
    return {field: getattr(pack, field) for field in fields} | {
        "is_copy": pack.original_id is not None,
        "towers": towers,
    }


def pack_figures() -> list[DashboardFigure]:
    link = reverse("admin:packs_pack_changelist", query={"state": "waiting"})
    return [DashboardFigure("Packs offered", f"{Pack.objects.waiting().count():,}", link=link)]


hooks = Hooks(export_data=export_packs, dashboard_figures=pack_figures)
