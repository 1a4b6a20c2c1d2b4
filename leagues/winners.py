"""Who won each of a league's weeks.

A week is judged after its last race closes: when the league is next looked at, or before somebody leaves it.
"""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core import clock
from core.accounts.models import Player
from core.daily.days import GRACE
from core.daily.models import Standing
from core.daily.ranking import RankedRow
from core.daily.scores import Score, count_in, count_score, seconds_in, week_key
from core.text import sort_key
from leagues.models import League, Membership, MembershipQuerySet, Win
from leagues.rankings import rank_members


class WonWeek(NamedTuple):
    week: date
    names: list[str]  # more than one in a tie
    stars: int
    seconds: int
    helped: int

    @property
    def last_day(self) -> date:
        """For its address: the first week's Monday is before the first daily."""
        return clock.sunday(self.week)


def first_open_week() -> date:
    """The Monday of the earliest week that can still be played in."""
    return clock.monday((timezone.now() - GRACE).date())


def judge_weeks(league: League) -> None:
    """Stores the winners of the weeks that have closed since it was last called. Without races there are none."""
    end = first_open_week()
    if league.next_week_to_judge >= end:
        return
    with transaction.atomic():
        locked = League.objects.select_for_update().filter(pk=league.pk, next_week_to_judge__lt=end).first()
        if locked:
            old = locked.wins.filter(week__gte=locked.next_week_to_judge)
            wins = _best_of_each_week(_candidates(locked, end, list(old)))
            decided = {win.week for win in old}
            wins = [win for win in wins if win.week in decided or locked.has_raced_since(win.week)]
            old.delete()
            Win.objects.bulk_create(wins)
            League.objects.filter(pk=league.pk).update(next_week_to_judge=end)
    league.next_week_to_judge = end


def reopen_weeks(player: Player, days: Collection[date], **kwargs: Any) -> None:
    """Has closed weeks judged again, so that a voided cheat does not keep a win."""
    if not days or player.user_id is None or (week := clock.monday(min(days))) >= first_open_week():
        return
    # All are locked, or one that is being judged just now would miss this change and never be judged again.
    leagues = list(
        League.objects.concerning(player.user_id).select_for_update().order_by("pk").values_list("pk", flat=True)
    )
    League.objects.filter(pk__in=leagues, next_week_to_judge__gt=week).update(next_week_to_judge=week)


def won_weeks(wins: QuerySet[Win]) -> list[WonWeek]:
    """Latest first. A week stays won when its winner goes, but their name goes with them."""
    weeks: dict[date, WonWeek] = {}
    membership = Membership.objects.active().filter(league=OuterRef("league"), user=OuterRef("user"))
    rows = sorted(
        wins.annotate(is_member=Exists(membership)).values_list(
            "week", "user__username", "is_member", "score", "helped"
        ),
        key=lambda row: (-row[0].toordinal(), not row[2], sort_key(row[1] or "")),
    )
    for week, name, is_member, score, helped in rows:
        won = weeks.setdefault(week, WonWeek(week, [], count_in(score), seconds_in(score), helped))
        won.names.append(name if is_member else _("a former member"))
    return list(weeks.values())


def rank_winners(wins: QuerySet[Win], memberships: MembershipQuerySet, own_name: str) -> list[RankedRow]:
    """Those of these members who have won a week, by how many."""
    won = wins.filter(user__in=memberships.values("user")).values_list("user__username").annotate(weeks=Count("pk"))
    return rank_members({name: Score(count_score(weeks)) for name, weeks in won}, own_name)


def _candidates(league: League, end: date, old_wins: list[Win]) -> list[Win]:
    """A row for each member's week, and for a winner who has left since. A deleted winner keeps the stored score."""
    first = league.next_week_to_judge
    weeks = {week_key(week): week for week in (first + 7 * n * clock.DAY for n in range((end - first).days // 7))}
    joined = {user: when.date() for user, when in league.memberships.active().values_list("user", "joined")}
    won = {(win.user_id, win.week) for win in old_wins}
    users = joined.keys() | {win.user_id for win in old_wins if win.user_id}
    standings = Standing.objects.filter(player__user__in=users, leaderboard__in=weeks)
    return [win for win in old_wins if win.user_id is None] + [
        Win(league=league, week=weeks[key], user_id=user, score=score, helped=helped)
        for key, user, score, helped in standings.values_list("leaderboard", "player__user", "score", "helped")
        if (user, weeks[key]) in won or joined.get(user, date.max) <= clock.sunday(weeks[key])
    ]


def _best_of_each_week(candidates: list[Win]) -> list[Win]:
    best: dict[date, int] = {}
    for candidate in candidates:
        best[candidate.week] = min(candidate.score, best.get(candidate.week, candidate.score))
    return [candidate for candidate in candidates if candidate.score == best[candidate.week]]
