"""Journeys are played over HTTP; what a test only needs to exist is made here."""

import factory
from django.utils import timezone
from factory.django import DjangoModelFactory, Password

from core import clock
from core.accounts.models import Player
from core.daily.scores import STARS_KEY, count_score
from core.daily.standings import update_standings
from harness.players import PASSWORD
from leagues.zones import end_of_day

SQUARE = "shape a rectangle 10 10 50 50 255 0 0\nsnapshot One\n"
SMALL_TOWER_PAR = (0, 1, 2, 3)
NOW = factory.LazyFunction(timezone.now)


class UserFactory(DjangoModelFactory):
    class Meta:
        model = "accounts.User"

    username = factory.Sequence("player{}".format)
    password = Password(PASSWORD)


class PlayerFactory(DjangoModelFactory):
    """A guest. An account's player is made with its user."""

    class Meta:
        model = Player


class ScoredFactory(DjangoModelFactory):
    """For rows that standings are derived from: they follow, as they do on the site."""

    class Meta:
        abstract = True
        skip_postgeneration_save = True

    player = factory.SubFactory(PlayerFactory)

    @factory.post_generation
    def standings(self, create, extracted):
        if create:
            update_standings([self.player])


class ResultFactory(ScoredFactory):
    class Meta:
        abstract = True

    stars = 3
    presses = 5
    finished = touched = NOW


class TowerResultFactory(ResultFactory):
    class Meta:
        model = "towers.TowerResult"

    puzzle = "walk-up"
    series = "campaign"


class LogicResultFactory(ResultFactory):
    class Meta:
        model = "logic.LogicResult"

    puzzle = factory.Sequence("plus-1-{}".format)
    series = "plus-1"


class EntryFactory(ScoredFactory):
    class Meta:
        model = "daily.Entry"

    game = "towers"
    day = factory.LazyFunction(clock.today)
    started = finished = NOW
    presses = 4
    seconds = 30
    stars = 3


class StandingFactory(DjangoModelFactory):
    """A standing that nothing has earned, and that no tally counts."""

    class Meta:
        model = "daily.Standing"

    player = factory.SubFactory(PlayerFactory)
    leaderboard = STARS_KEY
    score = count_score(3)
    listed = False


class TallyFactory(DjangoModelFactory):
    class Meta:
        model = "daily.Tally"

    leaderboard = STARS_KEY
    floor = factory.Sequence(count_score)
    total = 1


class LeagueFactory(DjangoModelFactory):
    class Meta:
        model = "leagues.League"
        skip_postgeneration_save = True

    name = factory.Sequence("League {}".format)
    owner = factory.SubFactory(UserFactory)

    @factory.post_generation
    def members(self, create, others):
        if create:
            for user in (self.owner, *(others or ())):  # one at a time, because `add` keeps no order
                self.members.add(user)


class MembershipFactory(DjangoModelFactory):
    class Meta:
        model = "leagues.Membership"

    league = factory.SubFactory(LeagueFactory)
    user = factory.SubFactory(UserFactory)


class WinFactory(DjangoModelFactory):
    class Meta:
        model = "leagues.Win"

    league = factory.SubFactory(LeagueFactory)
    user = factory.SelfAttribute("league.owner")
    week = factory.LazyFunction(lambda: clock.monday(clock.today()) - 7 * clock.DAY)
    score = count_score(3)


class SavedAlbumFactory(DjangoModelFactory):
    class Meta:
        model = "albums.SavedAlbum"

    owner = factory.SubFactory(PlayerFactory)
    title = factory.Sequence("Album {}".format)
    width = height = 1000
    text = SQUARE
    snapshots = 1


class ReportFactory(DjangoModelFactory):
    class Meta:
        model = "albums.Report"

    album = factory.SubFactory(SavedAlbumFactory)
    reason = "Rude"


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = "towers.Campaign"

    slug = factory.Sequence("campaign-{}".format)
    title = factory.Sequence("Campaign {}".format)


class StreetFactory(DjangoModelFactory):
    class Meta:
        model = "towers.Street"

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence("Street {}".format)


class CampaignTowerFactory(DjangoModelFactory):
    class Meta:
        model = "towers.CampaignTower"

    campaign = factory.SubFactory(CampaignFactory)
    position = factory.Sequence(int)
    slug = factory.Sequence("tower-{}".format)
    name = factory.Sequence("Tower {}".format)
    plan = "..\n..\n"


class FrozenPlanFactory(DjangoModelFactory):
    class Meta:
        model = "towers.FrozenPlan"

    slug = factory.Sequence("frozen-{}".format)
    plan = "..\n..\n"


class ScheduledTowerFactory(DjangoModelFactory):
    class Meta:
        model = "towers.ScheduledTower"

    day = factory.LazyFunction(lambda: clock.today() + clock.DAY)
    name = "Special"
    plan = "...\n...\n...\n"


class PackFactory(DjangoModelFactory):
    class Meta:
        model = "packs.Pack"

    author = factory.SubFactory(UserFactory)
    title = factory.Sequence("Pack {}".format)


def take_number(row, counter):
    row.refresh_from_db()
    setattr(row, counter, getattr(row, counter) + 1)
    row.save()
    return getattr(row, counter)


class PackTowerFactory(DjangoModelFactory):
    """Its one solution is `SMALL_TOWER_PAR`."""

    class Meta:
        model = "packs.PackTower"

    pack = factory.SubFactory(PackFactory)
    position = factory.LazyAttribute(lambda tower: take_number(tower.pack, "last_number"))
    id = factory.LazyAttribute(lambda tower: f"{tower.pack.id}-{tower.position}")
    name = factory.LazyAttribute(lambda tower: f"Tower {tower.position}")
    plan = "..\n..\n"
    par = 4


class PackResultFactory(ResultFactory):
    class Meta:
        model = "packs.PackResult"

    tower = factory.SubFactory(PackTowerFactory)
    puzzle = factory.SelfAttribute("tower.id")
    series = "pack"


class AssignmentFactory(DjangoModelFactory):
    class Meta:
        model = "assignments.Assignment"

    league = factory.SubFactory(LeagueFactory)
    number = factory.LazyAttribute(lambda assignment: take_number(assignment.league, "last_assignment"))
    title = factory.Sequence("Assignment {}".format)
    game = "towers"
    puzzles = ["walk-up"]
    deadline = factory.LazyAttribute(lambda assignment: end_of_day(assignment.due, assignment.league.zone))

    class Params:
        due = factory.LazyFunction(clock.today)
