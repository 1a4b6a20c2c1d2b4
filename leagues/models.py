import secrets
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Exists, Max, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language

from core import clock
from core.accounts.models import User
from core.text import join_with_and, sort_key


def new_code() -> str:
    return secrets.token_hex(10)


def this_monday() -> date:
    return clock.monday(clock.today())


class LeagueQuerySet(models.QuerySet["League"]):
    def inviting(self, code: str) -> "LeagueQuerySet":
        return self.filter(Q(invite=code) | Q(teacher_invite=code), closed=False)

    def by_name(self) -> list["League"]:
        return sorted(self, key=lambda each: (sort_key(each.name), each.pk))

    def concerning(self, *user_ids: int) -> "LeagueQuerySet":
        """Those that these accounts own, are in, or have won a week of."""
        joined, won = (model.objects.filter(user__in=user_ids).values("league") for model in (Membership, Win))
        return self.filter(pk__in=joined.union(won, League.objects.filter(owner__in=user_ids).values("pk")))


class League(models.Model):
    slug = models.CharField(max_length=20, unique=True, default=new_code, editable=False)
    name = models.CharField(max_length=40)
    invite = models.CharField(max_length=20, unique=True, default=new_code, editable=False)
    # It makes one teacher, and is then used up.
    teacher_invite = models.CharField(max_length=20, null=True, unique=True, editable=False)  # noqa: DJ001
    # An account's leagues are passed on just before it is deleted: see `leave_all_leagues`.
    owner = models.ForeignKey(User, models.DO_NOTHING, related_name="owned_leagues", editable=False)
    members: "models.ManyToManyField[User, Membership]" = models.ManyToManyField(
        User, through="Membership", related_name="leagues", editable=False
    )
    closed = models.BooleanField("closed by a curator", default=False)
    races = models.BooleanField("shows race tables", default=True)
    races_resumed = models.DateField(null=True, editable=False)  # the Monday from which they last came back on
    time_zone = models.CharField(max_length=64, default="UTC", db_default="UTC")  # of its deadlines
    language = models.CharField(max_length=10, blank=True, default="", db_default="")  # or else each browser's
    last_assignment = models.PositiveIntegerField(default=0, editable=False)  # no number is used twice
    made = models.DateTimeField(default=timezone.now, editable=False)
    next_week_to_judge = models.DateField(default=this_monday, editable=False)  # the earlier ones have their winners

    objects = LeagueQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:detail", args=[self.slug])

    @cached_property
    def size(self) -> int:
        return self.memberships.active().count()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def handout_language(self) -> str:
        """For what is printed or projected for its pupils."""
        return self.language or get_language()

    @cached_property
    def is_class(self) -> bool:
        """Whether its pages speak of pupils, and keep a newcomer's name private unless they say otherwise."""
        pupils_or_teachers = self.memberships.filter(~Q(user__pupil_name="") | Q(teaches=True))
        return not self.races or self.assignments.exists() or pupils_or_teachers.exists()

    @cached_property
    def teacher_names(self) -> str:
        colleagues = self.memberships.active().filter(teaches=True).by_name()
        return join_with_and([self.owner, *(each.user for each in colleagues)])

    def is_taught_by(self, user: User) -> bool:
        return user.pk == self.owner_id or self.memberships.filter(user=user, teaches=True).exists()

    def card_accounts(self) -> models.QuerySet[User]:
        """They are in no other league, and go with this one."""
        return self.members.exclude(pupil_name="")

    def possible_owners(self) -> "MembershipQuerySet":
        """An owner sees real names and can delete card accounts, so where there are any it has to be a teacher."""
        others = self.memberships.others()
        return others.active().filter(teaches=True) if self.card_accounts().exists() else others

    def heir(self, also_going: Iterable[User] = ()) -> "Membership | None":
        """Who would own it if its owner's account went: of those who can sign in, a teacher, and the longest there."""
        staying = self.possible_owners().exclude(user__in=also_going)
        return staying.order_by("-user__is_active", "-teaches", "joined", "pk").first()

    def fingerprint(self) -> str:
        """A page that says what a deletion takes sends this back. It changes when there may be more to lose."""
        newest_pupil = self.card_accounts().aggregate(id=Max("pk", default=0))["id"]
        colleagues = self.memberships.active().filter(teaches=True).count()
        return f"{self.slug}:{self.last_assignment}:{newest_pupil}:{colleagues}"

    def was_shown_as(self, fingerprint: str | None) -> bool:
        """A script saw no page and sends none, which will do unless pupils' accounts are at stake."""
        return not self.card_accounts().exists() if fingerprint is None else fingerprint == self.fingerprint()

    def label_count(self) -> int:
        return self.memberships.exclude(label="").count() + self.kept_labels.count()

    def has_raced_since(self, monday: date) -> bool:
        return self.races and monday >= (self.races_resumed or date.min)


class MembershipQuerySet(models.QuerySet["Membership"]):
    def active(self) -> "MembershipQuerySet":
        return self.filter(user__is_active=True)

    def others(self) -> "MembershipQuerySet":
        """Everybody but the owner."""
        return self.exclude(user=models.F("league__owner")).select_related("user")

    def without_cards(self) -> "MembershipQuerySet":
        return self.filter(user__pupil_name="")

    def taught(self) -> "MembershipQuerySet":
        """Those to whom assignments are set: everybody but the teachers."""
        return self.others().filter(teaches=False)

    def by_name(self) -> list["Membership"]:
        """As a register has them. It sorts in Python, because the databases differ outside ASCII."""
        return sorted(self.select_related("user"), key=lambda each: (sort_key(each.name), each.pk))

    def in_week_of(self, day: date) -> "MembershipQuerySet":
        """Whoever joins by the Sunday has the whole week counted. So has its winner, who may have rejoined since."""
        won = Win.objects.filter(league=OuterRef("league"), week=clock.monday(day), user=OuterRef("user"))
        return self.active().filter(Q(joined__lt=clock.midnight(clock.sunday(day) + clock.DAY)) | Exists(won))


class Membership(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    joined = models.DateTimeField(default=timezone.now)
    label = models.CharField(max_length=60, blank=True)  # the teachers' private name for this member
    teaches = models.BooleanField(default=False, db_default=False)  # never set for the owner, who always does

    objects = MembershipQuerySet.as_manager()

    class Meta:
        db_table = "leagues_league_members"
        unique_together = [("league", "user")]

    def __str__(self) -> str:
        return f"{self.user} in {self.league}"

    @property
    def real_name(self) -> str:
        """For teachers' eyes only. It may be empty."""
        return self.user.pupil_name or self.label

    @property
    def name(self) -> str:
        """For teachers' eyes only."""
        return self.real_name or self.user.username


class KeptLabel(models.Model):
    """The label of a member who has left, until they come back."""

    league = models.ForeignKey(League, models.CASCADE, db_index=False, related_name="kept_labels")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    label = models.CharField(max_length=60)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "user"], name="one_kept_label_each")]

    def __str__(self) -> str:
        return f"{self.user} in {self.league}"


class Win(models.Model):
    """Who won a league's week. It is stored, so that it stands whoever comes or goes. Those who tie have one each."""

    league = models.ForeignKey(League, models.CASCADE, db_index=False, related_name="wins")
    week = models.DateField()  # its Monday
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="league_wins")
    score = models.BigIntegerField()
    helped = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "week", "user"], name="one_win_a_week_each")]

    def __str__(self) -> str:
        return f"{self.league}, week of {self.week}"
