"""Campaigns, their towers and the rules that both keep, whether they come from a form, a file or a pack."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from itertools import count
from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from core import clock
from core.accounts.models import User
from core.play.models import Result
from core.text import NotTextError, normalize
from towers.rules.formats import read_plan, write_plan
from towers.rules.plan import Plan, PlanError
from towers.rules.shortest import TooCostlyError
from towers.rules.tower import Tower
from towers.scene.looks import LOOKS

RESERVED_SLUG = re.compile(r"(daily|random|own)(-.*)?")
SCHOOL_STATE = "school campaign"  # the SiteState that holds its id, because a curator may have had its slug first
UNPLACED = 1_000_000  # a new campaign's position, which puts it after those that have been put in order
PHONE_COLUMNS = PHONE_FLOORS = 8

_solved = lru_cache(maxsize=1024)(Tower.of)  # a hard plan takes seconds


def tower_from_text(text: str) -> Tower:
    """Solves a stored plan."""
    return _solved(read_plan(text))


def clean_plan(text: str, solve: Callable[[Plan], Tower] = _solved) -> Tower:
    """Solves a plan that somebody wrote, or raises ValidationError with the reason that it cannot be played."""
    try:
        return solve(read_plan(normalize(text)))
    except TooCostlyError as error:
        raise ValidationError(_("Its par cannot be worked out: %(cause)s.") % {"cause": error}) from None
    except (PlanError, NotTextError) as error:
        raise ValidationError(f"{capfirst(str(error))}.") from None


def phone_warnings(plan: Plan) -> Iterator[str]:
    if plan.width > PHONE_COLUMNS:
        warning = _("It is %(width)s columns wide, too wide for a phone: more than %(most)s are hard to tap.")
        yield warning % {"width": plan.width, "most": PHONE_COLUMNS}
    if plan.height > PHONE_FLOORS:
        warning = _("It is %(height)s floors tall: on a phone, more than %(most)s are hard to tap.")
        yield warning % {"height": plan.height, "most": PHONE_FLOORS}


def look_choices() -> list[tuple[str, str]]:
    return [(name, capfirst(_(name))) for name in sorted(LOOKS)]


def check_slug(slug: str) -> None:
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", slug):
        raise ValidationError("A slug is small letters and digits, with single hyphens between them, like old-mill.")


def check_tower_slug(slug: str) -> None:
    check_slug(slug)
    if taken := RESERVED_SLUG.fullmatch(slug):
        raise ValidationError(f"Addresses that begin with “{taken[1]}” belong to the site’s {taken[1]} towers.")


class ValidatedModel(models.Model):
    """Like a form, it runs any `clean_<field>` method of its own when it is validated."""

    class Meta:
        abstract = True

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        skipped, errors = set(exclude or ()), {}
        for field in self._meta.fields:
            if field.name not in skipped and (rule := getattr(self, f"clean_{field.name}", None)):
                try:
                    rule()
                except ValidationError as error:
                    errors[field.name] = error.error_list
        try:
            super().clean_fields(skipped | errors.keys())
        except ValidationError as error:
            error.update_error_dict(errors)
        if errors:
            raise ValidationError(errors)

    def stored(self) -> Self | None:
        """The row without the changes that have yet to be saved."""
        return type(self)._default_manager.filter(pk=self.pk).first() if self.pk else None


class BaseCampaign(ValidatedModel):
    """What a curator's campaign and a player's pack both have."""

    title = models.CharField(max_length=80)
    story = models.TextField(blank=True, max_length=1000)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title


class BaseTower(ValidatedModel):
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

    def clean_slug(self) -> None:
        if (stored := self.stored()) and stored.slug != self.slug and stored.is_frozen:
            raise ValidationError(
                f"This campaign has been public, so its slug stays “{stored.slug}”: links to it would break."
            )

    def is_public(self) -> bool:
        return self.published and (self.opens is None or self.opens <= clock.today())

    @property
    def is_frozen(self) -> bool:
        """Whether the public has had this campaign or its towers, so that its slug is fixed."""
        return self.is_public() or FrozenPlan.objects.filter(slug__in=self.towers.values("slug")).exists()

    @property
    def credit(self) -> str:
        return f"Designed by {self.designer}." if self.designer and self.designer.player.listed else ""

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

    def clean_slug(self) -> None:
        if other := CampaignTower.objects.filter(slug=self.slug).exclude(pk=self.pk).first():
            raise ValidationError(f"The campaign “{other.campaign.slug}” has a tower with that slug.")

    def clean_plan(self) -> None:
        self.plan = write_plan(clean_plan(self.plan).plan)
        if FrozenPlan.objects.filter(slug=self.slug).exclude(plan=self.plan).exists():
            raise ValidationError(f"“{self.slug}” has been published with another plan. Give this tower a new slug.")

    def clean_campaign(self) -> None:
        if not self.campaign.is_public() and (stored := self.stored()) and stored.campaign.is_public():
            raise ValidationError("That campaign is not public, so players would lose this tower’s address.")

    def clean_street(self) -> None:
        if self.street and self.campaign_id not in (None, self.street.campaign_id):
            raise ValidationError("That street is in another campaign.")

    @property
    def is_frozen(self) -> bool:
        """Whether the public has had this tower, so that its slug and plan are fixed."""
        if stored := self.stored():
            return stored.campaign.is_public() or FrozenPlan.objects.filter(slug=stored.slug).exists()
        return False


class FrozenPlan(models.Model):
    """A slug that has been public, and the plan that it stands for ever after. It outlives its tower."""

    slug = models.CharField(primary_key=True, max_length=50)
    plan = models.TextField()

    class Meta:
        db_table = "towers_seal"

    def __str__(self) -> str:
        return self.slug


def taken_tower_slugs() -> set[str]:
    """Those of deleted towers too, if they were ever public."""
    return {*CampaignTower.objects.values_list("slug", flat=True), *FrozenPlan.objects.values_list("slug", flat=True)}


def free_number(stem: str, taken: Collection[str]) -> int:
    """The lowest, from 2, that makes an unused slug of the stem."""
    return next(number for number in count(2) if f"{stem}-{number}" not in taken)


def unused_slug(slug: str, taken: Collection[str]) -> str:
    return f"{slug}-{free_number(slug, taken)}" if slug in taken else slug


class ScheduledTower(ValidatedModel):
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

    def clean_plan(self) -> None:
        self.plan = write_plan(clean_plan(self.plan).plan)


class TowerResult(Result):
    class Meta(Result.Meta):
        # Covers the curator's figures, which then never read the table.
        indexes = [models.Index(fields=["puzzle", "stars", "presses", "helped"], name="tower_figures")]


class GridResult(Result):
    pass
