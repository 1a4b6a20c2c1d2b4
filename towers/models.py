import re
from datetime import date

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse

from core import clock
from core.accounts.models import User
from core.play.models import Result
from towers.scene.looks import LOOKS

RESERVED_SLUG = re.compile(r"(daily|random|own)(-.*)?")
SCHOOL_STATE = "school campaign"  # the SiteState that holds its id, because a curator may have had its slug first
UNPLACED = 1_000_000  # a new campaign's position, which puts it after those that have been put in order


def look_choices() -> list[tuple[str, str]]:
    return [(name, name.capitalize()) for name in sorted(LOOKS)]


def check_slug(slug: str) -> None:
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", slug):
        raise ValidationError("A slug is small letters and digits, with single hyphens between them, like old-mill.")


def check_tower_slug(slug: str) -> None:
    check_slug(slug)
    if taken := RESERVED_SLUG.fullmatch(slug):
        raise ValidationError(f"Addresses that begin with “{taken[1]}” belong to the site’s {taken[1]} towers.")


class BaseCampaign(models.Model):
    """What a curator's campaign and a player's pack both have."""

    title = models.CharField(max_length=80)
    story = models.TextField(blank=True, max_length=1000)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title


class BaseTower(models.Model):
    """A tower of a campaign or of a pack."""

    # Not unique, because a change of order passes through states in which two rows share one.
    position = models.PositiveIntegerField(default=0)
    name = models.CharField(max_length=60)
    story = models.CharField(max_length=200, blank=True)
    look = models.CharField(max_length=20, choices=look_choices, default="brownstone")
    plan = models.TextField(max_length=2000)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Campaign(BaseCampaign):
    story = models.TextField(blank=True)  # of any length, as campaign files have always had it
    slug = models.CharField(max_length=50, unique=True, validators=[check_slug])
    published = models.BooleanField(default=False, help_text="A draft is seen by staff alone, and records nothing.")
    opens = models.DateField("from", null=True, blank=True, help_text="Midnight UTC. Leave it empty for at once.")
    position = models.PositiveIntegerField(default=UNPLACED, editable=False)
    # The credit for a pack is no part of the story, so that it follows its author's account.
    from_pack = models.BooleanField(default=False, db_default=False, editable=False)
    designer = models.ForeignKey(User, models.SET_NULL, null=True, editable=False, related_name="campaigns")

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.title if self.title.strip() else self.slug

    def get_absolute_url(self) -> str:
        return reverse("towers:index", query={"campaign": self.slug}, fragment=self.slug)

    def is_public(self, day: date | None = None) -> bool:
        return self.published and (self.opens is None or self.opens <= (day or clock.today()))

    @property
    def is_frozen(self) -> bool:
        """Whether the public has had this campaign or its towers, so that its slug is fixed."""
        return self.is_public() or FrozenPlan.objects.filter(slug__in=self.towers.values("slug")).exists()

    @property
    def credit(self) -> str:
        return f"Designed by {self.designer.username}." if self.designer and self.designer.player.listed else ""

    @property
    def state(self) -> str:
        if self.published and self.opens and not self.is_public():
            return f"Opens on {clock.long_date(self.opens)}"
        return "Published" if self.published else "Draft"


class Street(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="streets")
    name = models.CharField(max_length=60)
    idea = models.CharField("what it teaches", max_length=200, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class CampaignTower(BaseTower):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="towers")
    street = models.ForeignKey(Street, models.SET_NULL, null=True, blank=True)
    slug = models.CharField(max_length=50, unique=True, validators=[check_tower_slug])
    retired = models.BooleanField(default=False, help_text="Off the lists. Its address and results stay.")

    class Meta:
        verbose_name = "tower"
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.name if self.name.strip() else self.slug

    def get_absolute_url(self) -> str:
        return reverse("towers:puzzle", args=[self.slug])

    @property
    def is_frozen(self) -> bool:
        """Whether the public has had this tower, so that its slug and plan are fixed."""
        return self.pk is not None and (self.campaign.is_public() or FrozenPlan.objects.filter(slug=self.slug).exists())


class FrozenPlan(models.Model):
    """A slug that has been public, and the plan that it stands for ever after. It outlives its tower."""

    slug = models.CharField(primary_key=True, max_length=50)
    plan = models.TextField()

    class Meta:
        db_table = "towers_seal"

    def __str__(self) -> str:
        return self.slug


class ScheduledTower(models.Model):
    """A curated tower in place of a day's grown one. It is a copy, so nothing done to its source changes a day."""

    day = models.DateField(unique=True)
    name = models.CharField(max_length=60)
    look = models.CharField(max_length=20, choices=look_choices, default="brownstone")
    plan = models.TextField(max_length=2000)

    class Meta:
        verbose_name = "daily tower"
        verbose_name_plural = "daily schedule"

    def __str__(self) -> str:
        return f"{self.day}: {self.name}"


class TowerResult(Result):
    class Meta(Result.Meta):
        # Covers the curator's figures, which then never read the table.
        indexes = [models.Index(fields=["puzzle", "stars", "presses", "helped"], name="tower_figures")]


class CampaignFigures(models.Model):
    """The latest count of a campaign's results, kept where there are too many to count for each view of them."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="figures")
    counted = models.DateTimeField()
    towers = models.JSONField()  # by slug, the groups of `statistics.count_results`

    def __str__(self) -> str:
        return f"Figures of {self.campaign}"
