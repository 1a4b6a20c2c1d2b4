import re
import secrets
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from core.accounts.models import User
from core.play.models import Result
from towers.models import BaseCampaign, BaseTower
from towers.puzzle.own_code import encode
from towers.puzzle.plan import Plan
from towers.stored_plans import plan_from_text

ID_PATTERN = "[0-9a-f]{20}"
MAX_PACKS = 20  # of one account
MAX_TOWERS = 50  # in one pack


def new_id() -> str:
    return secrets.token_hex(10)


def id_in_link(link: str) -> str | None:
    """Returns the pack's id from the address of a pack, or of one of its towers."""
    found = re.search(f"/pack/({ID_PATTERN})(?![0-9a-f])", link)
    return found[1] if found else None


class PackQuerySet(models.QuerySet["Pack"]):
    def visible(self) -> "PackQuerySet":
        return self.filter(hidden=False)

    def featured(self) -> "PackQuerySet":
        return self.visible().filter(featured=True, author__is_active=True)

    def waiting(self) -> "PackQuerySet":
        """The packs that are offered, and wait for a curator to look at them."""
        return self.visible().filter(offered=True, featured=False)

    def with_sizes(self) -> "PackQuerySet":
        """Annotates each pack with `size`, its number of towers, and puts the latest changed first."""
        return self.annotate(size=models.Count("towers")).order_by("-changed", "id")

    def for_tiles(self) -> "PackQuerySet":
        return self.with_sizes().select_related("author__player")


class Pack(BaseCampaign):
    id = models.CharField(primary_key=True, max_length=20, default=new_id, editable=False)
    author = models.ForeignKey(User, models.CASCADE, related_name="packs", editable=False)
    offered = models.BooleanField("offered for the public list", default=False, editable=False, db_index=True)
    featured = models.BooleanField("on the public list", default=False, editable=False, db_index=True)
    hidden = models.BooleanField(default=False, editable=False)
    last_number = models.PositiveIntegerField(default=0, editable=False)  # a removed tower's is never used again
    made = models.DateTimeField(default=timezone.now, editable=False)
    changed = models.DateTimeField(default=timezone.now, editable=False)

    objects = PackQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("packs:detail", args=[self.id])

    def get_thumbnail_url(self) -> str:
        """Browsers keep the picture, so its address changes with the pack."""
        return reverse("packs:preview", args=[self.id], query={"v": f"{self.changed.timestamp():.3f}"})

    def hide(self) -> None:
        """Hides the pack and closes its reports. If it is shown again, it is unlisted."""
        Pack.objects.filter(pk=self.pk).update(hidden=True, offered=False, featured=False)
        self.reports.all().delete()

    @property
    def byline(self) -> str:
        """The author's name, or "" if they keep it off public pages."""
        return self.author.username if self.author.player.listed else ""


class PackTower(BaseTower):
    id = models.CharField(primary_key=True, max_length=40, editable=False)  # its name as a puzzle: PACK-NUMBER
    pack = models.ForeignKey(Pack, models.CASCADE, related_name="towers")
    # Stored, because a hard plan takes seconds to solve.
    par = models.PositiveSmallIntegerField()
    grade = models.PositiveSmallIntegerField(null=True)
    frozen = models.BooleanField(default=False)  # somebody other than the author has a result on this plan

    class Meta:
        verbose_name = "tower"
        ordering = ["position", "id"]

    def get_absolute_url(self) -> str:
        return reverse("pack_towers:puzzle", args=[self.id])

    @property
    def number(self) -> int:
        return int(self.id.rpartition("-")[2])

    @cached_property
    def drawn_plan(self) -> Plan:
        return plan_from_text(self.plan)

    @property
    def code(self) -> str:
        return encode(self.drawn_plan)


class PackResult(Result):
    tower = models.ForeignKey(PackTower, models.CASCADE, related_name="results")  # so that it goes with its tower
