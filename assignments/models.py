from datetime import date

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language

from assignments.titles import translate_note, translate_title
from core.accounts.models import User
from leagues.models import League, Membership
from leagues.zones import last_day_before
from towers.models import CampaignTower
from towers.packs.models import PackTower

MAX_ASSIGNMENTS = 100  # in one league
MAX_PUZZLES = 100  # in one assignment
MAX_GENERATED = 20


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def set_for(self, user: User) -> "AssignmentQuerySet":
        """In the open leagues that this account is in and does not teach."""
        leagues = user.memberships.taught().filter(league__closed=False).values("league")
        return self.filter(league__in=leagues).select_related("league")


class Assignment(models.Model):
    league = models.ForeignKey(League, models.CASCADE, db_index=False, related_name="assignments")
    number = models.PositiveIntegerField()  # counts from 1 in each league
    title = models.CharField(max_length=80)
    site_title = models.CharField(max_length=80, blank=True, default="", db_default="")  # its end, if nobody typed that
    note = models.CharField(max_length=600, blank=True, db_default="")  # to the pupils
    game = models.CharField(max_length=20)
    puzzles = models.JSONField()  # their names when it was set, so that a pack which grows adds no work
    per_member = models.BooleanField(default=False)
    deadline = models.DateTimeField()  # an instant, which stays when the class changes its time zone
    made = models.DateTimeField(default=timezone.now)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        ordering = ["deadline", "id"]
        constraints = [models.UniqueConstraint(fields=["league", "number"], name="one_number_a_league")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("assignments:table", args=[self.league.slug, self.number])

    @property
    def shown_title(self) -> str:
        typed = self.title.removesuffix(self.site_title)
        if typed == self.title or get_language() == settings.LANGUAGE_CODE:
            return self.title
        return typed + translate_title(self.site_title, self.game, self.puzzles)

    @property
    def shown_note(self) -> str:
        return translate_note(self.note)

    @property
    def printed_note(self) -> str:
        return translate_note(self.note, on_paper=True)

    @property
    def due(self) -> date:
        return last_day_before(self.deadline, self.league.zone)

    def lesson(self) -> AssignmentQuerySet:
        """It and whatever else is due at the same time."""
        return self.league.assignments.filter(deadline=self.deadline)

    def name_for(self, puzzle: str, user_id: int) -> str:
        """Each account has its own stretch of seeds, wide enough that no two members share a puzzle."""
        if not self.per_member:
            return puzzle
        kind, _, seed = puzzle.rpartition("-")
        return f"{kind}-{int(seed) + 100 * user_id}"


class Extension(models.Model):
    """One member's later deadline. It counts only while the assignment's own is earlier."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, db_index=False, related_name="extensions")
    user = models.ForeignKey(User, models.CASCADE, related_name="extensions")  # so that it holds if they rejoin
    deadline = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "user"], name="one_extension_each")]

    def __str__(self) -> str:
        return f"{self.user} until {self.deadline}"


class Start(models.Model):
    """When a member began one of an assignment's puzzles, for the live view."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, db_index=False, related_name="starts")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="starts")
    puzzle = models.CharField(max_length=60)
    when = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "member", "puzzle"], name="one_start_each")]

    def __str__(self) -> str:
        return f"{self.member} on {self.puzzle}"


class SetTower(models.Model):
    """An assignment's hold on a tower of a pack or a campaign, which cannot be deleted while it lasts."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="towers")
    pack_tower = models.ForeignKey(PackTower, models.PROTECT, null=True, related_name="set_as")
    campaign_tower = models.ForeignKey(CampaignTower, models.PROTECT, null=True, related_name="set_as")
    title = models.CharField(max_length=60)  # when it was set, as printed sheets have it

    class Meta:
        verbose_name = "tower set for a class"
        verbose_name_plural = "towers set for a class"

    def __str__(self) -> str:
        return self.title
