"""Made-up packs, and a made-up class. It runs inside a site, by `Site.ask`."""

import random
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from assignments.models import Assignment
from core import clock
from core.accounts.models import User
from core.guards.exceptions import RefusedError
from harness.players import PASSWORD
from leagues.models import League
from towers.game import TOWERS
from towers.packs.models import MAX_PACKS, Pack, PackResult, PackTower
from towers.rules.formats import write_plan
from towers.rules.generators import grow_random


@transaction.atomic
def add_packs(count: int, size: int) -> list[Pack]:
    """Each has `size` random towers. One pack in a hundred is featured."""
    first_author, first_seed = User.objects.count(), PackTower.objects.count()
    authors = [User.objects.create(username=f"author{first_author + n}") for n in range(count // MAX_PACKS + 1)]
    packs = Pack.objects.bulk_create(
        Pack(author=authors[n // MAX_PACKS], title=f"Pack {n}", offered=n % 100 == 0, featured=n % 100 == 0)
        for n in range(count)
    )
    PackTower.objects.bulk_create(
        _tower(pack, number, seed=first_seed + place * size + number)
        for place, pack in enumerate(packs)
        for number in range(1, size + 1)
    )
    return packs


@transaction.atomic
def add_class(members: int, size: int) -> str:
    """A teacher has set a pack of `size` towers, and every pupil has finished it. Returns the assignment's address."""
    rng, password = random.Random(1), make_password(PASSWORD)
    teacher = User.objects.create(username=f"Teacher{members}", password=password)
    pupils = [User.objects.create(username=f"pupil{members}x{n}", password=password) for n in range(members - 1)]
    league = League.objects.create(name="Year 9", owner=teacher)
    league.members.add(teacher, *pupils)
    towers = list(add_packs(1, size)[0].towers.all())
    PackResult.objects.bulk_create(_result(pupil, tower, rng) for pupil in pupils for tower in towers)
    names = [tower.id for tower in towers]
    return Assignment.objects.create(
        league=league, number=1, title="Homework", game="packs", puzzles=names, deadline=clock.next_midnight()
    ).get_absolute_url()


def _tower(pack: Pack, number: int, seed: int) -> PackTower:
    tower = grow_random(seed)
    try:
        TOWERS.check_not_todays(tower.plan)
    except RefusedError:  # among so many, one may be too like a daily to be opened
        return _tower(pack, number, seed + 10**9)
    plan = write_plan(tower.plan)
    return PackTower(id=f"{pack.id}-{number}", pack=pack, position=number, name="A tower", plan=plan, par=tower.par)


def _result(pupil: User, tower: PackTower, rng: random.Random) -> PackResult:
    when, stars = timezone.now() - timedelta(hours=1), rng.randint(1, 3)
    presses, moment = tower.par + 2 * (3 - stars), clock.to_microseconds(when)
    finish = {"stars": stars, "presses": presses, "hints": int(stars == 1), "seconds": 0, "clean": stars > 1}
    return PackResult(
        player=pupil.player,
        tower=tower,
        puzzle=tower.id,
        series="pack",
        stars=stars,
        presses=presses,
        helped=stars == 1,
        finishes=[
            {"began": moment, "ended": moment, "par": tower.par, "whole": True, "raced": False, "finish": finish}
        ],
        finished=when,
        touched=when,
    )
