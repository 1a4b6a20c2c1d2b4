"""The home page and Today, which both show how far the visitor has got with the day's puzzles."""

from datetime import date, datetime
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.http import require_safe

from assignments.progress import due_assignments
from core import clock
from core.accounts.visitor import SiteRequest, Visitor
from core.daily.challenge import share_text
from core.daily.days import closing_time, day_in_grace
from core.daily.game import DailyGame, daily_picture
from core.daily.models import Entry, days_played, open_day
from core.daily.scores import streak_on
from core.guards.origin import allow_own_scripts
from core.picture.svg import paths
from core.play.board import still
from core.play.game import Deal
from lanterns.board import sample_picture
from lanterns.game import LANTERNS, Lanterns
from leagues.rankings import own_leagues
from towers.campaigns.progress import campaign_progress, current_campaign
from towers.deal import solution_dots
from towers.game import TOWERS, Towers
from towers.grid import grid_stage
from towers.logic.game import LOGIC, LogicTowers
from towers.packs.models import Pack
from towers.rules.generators import KINDS, deal_grid, grow_logic, lit_outline
from towers.rules.plan import Plan
from towers.scene.building import tower_stage

Daily = Towers | Lanterns | LogicTowers
# In the order that pages list them, each with the words on its card.
DAILY_GAMES: dict[Daily, str] = {
    TOWERS: gettext_noop("Light every window."),
    LANTERNS: gettext_noop("Pair up the flames."),
    LOGIC: gettext_noop("Work it all out."),
}


@require_safe
@allow_own_scripts
def home(request: SiteRequest) -> HttpResponse:
    visitor = request.visitor
    dailies = _todays_dailies(request)
    campaigns = campaign_progress(visitor)
    leagues = own_leagues(visitor.user, dailies.day)
    due = due_assignments(visitor.user)
    context = {
        "campaign": current_campaign(campaigns),
        "is_returning": bool(dailies.has_raced or leagues or due or any(campaign.lit for campaign in campaigns)),
        "dailies": dailies,
        "leagues": leagues,
        "due": due,
        "has_packs": Pack.objects.featured().exists(),
        "pictures": _pictures(),
    }
    return render(request, "pages/home.html", context)


@require_safe
@allow_own_scripts
def today(request: SiteRequest) -> HttpResponse:
    dailies = _todays_dailies(request)
    context = {"dailies": dailies, "leagues": own_leagues(request.visitor.user, dailies.day)}
    return render(request, "pages/today.html", context)


class DailyCard(NamedTuple):
    game: DailyGame[Any]
    deal: Deal[Any]
    invitation: str
    entry: Entry | None

    @property
    def state(self) -> str:
        if self.entry is None:
            return "covered"
        return "won" if self.entry.finished else "playing"

    @property
    def picture(self) -> SafeString:
        return daily_picture(self.game, self.deal, self.state)


class OpenRaces(NamedTuple):
    """The races of the day before that the player can still finish or improve on."""

    day: date
    closes: datetime
    cards: list[DailyCard]


class Dailies(NamedTuple):
    day: date
    cards: list[DailyCard]
    left: int
    streak: int = 0
    has_raced: bool = False
    still_open: OpenRaces | None = None
    share: str = ""  # once all are done


def _todays_dailies(request: SiteRequest) -> Dailies:
    visitor, day = request.visitor, clock.today()
    cards = _cards(visitor, day)
    left = sum(card.state != "won" for card in cards)
    if not visitor.has_cookie:
        return Dailies(day, cards, left)
    played, still_open = days_played(visitor.player_id), _open_races(visitor)
    streak = streak_on(played, day, open_day(visitor.player_id))
    has_raced = bool(played or still_open or any(card.entry for card in cards))
    share = "" if left else share_text(request, day, DAILY_GAMES)
    return Dailies(day, cards, left, streak, has_raced, still_open, share)


def _cards(visitor: Visitor, day: date) -> list[DailyCard]:
    own = Entry.objects.filter(player=visitor.player_id, day=day) if visitor.has_cookie else []
    entries = {entry.game: entry for entry in own}
    return [
        DailyCard(game, game.daily(day), gettext(words), entries.get(game.slug)) for game, words in DAILY_GAMES.items()
    ]


def _open_races(visitor: Visitor) -> OpenRaces | None:
    day = day_in_grace()
    if day is None:
        return None
    cards = [card for card in _cards(visitor, day) if _can_still_race(card)]
    return OpenRaces(day, closing_time(day), cards) if cards else None


def _can_still_race(card: DailyCard) -> bool:
    entry = card.entry
    if entry is None or entry.voided:
        return False
    if not entry.finished:
        return True
    result = card.game.result(card.deal, entry.player_id)
    return result is not None and entry.can_be_improved(card.deal.puzzle.par, result.helped)


@cache
def _pictures() -> dict[str, SafeString]:
    """They never change, so they are drawn once."""
    grid = deal_grid(4, "normal", 2)
    logic = grow_logic(KINDS["plus-1"], "sample").plan
    return {
        "panorama": _panorama(),
        "logic": still(tower_stage(logic, "library"), logic.lit),
        "grid": still(grid_stage(5), deal_grid(5, "normal", 3).plan.lit),
        "lanterns": sample_picture(1),
        "solver": still(grid_stage(4), grid.plan.lit, solution_dots(grid_stage(4), grid.shortest.nearest())),
    }


def _panorama() -> SafeString:
    plan = Plan(lit_outline("steps", 6, 5)).pressed((1 << 9) | (1 << 20))
    stage = tower_stage(plan, "hotel")
    return SafeString(
        f'<svg viewBox="0 0 {stage.focus.right + 110:g} {stage.height}" preserveAspectRatio="xMaxYMax slice" '
        f'aria-hidden="true">{paths(stage.shapes(plan.lit))}</svg>'
    )
