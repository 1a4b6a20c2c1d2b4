"""The home page and Today, which both show how far the visitor has got with the day's puzzles."""

from datetime import date
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from albums.gallery import builtin_commands
from albums.parser import parse
from assignments.progress import due_assignments
from core import clock
from core.accounts.visitor import SiteRequest, Visitor
from core.daily.game import daily_picture, days_played
from core.daily.models import Entry
from core.daily.scores import streak_on
from core.picture import Box, Stage, svg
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
from towers.rules.generators import KINDS, deal_grid, grow_logic, grow_random, lit_outline
from towers.rules.plan import DARK, Plan
from towers.scene.building import FOCUS, HEIGHT, WIDTH, tower_stage
from towers.scene.miniature import street_scene

Daily = Towers | Lanterns | LogicTowers
# In the order that pages list them, each with the words on its card.
DAILY_GAMES: dict[Daily, str] = {
    TOWERS: "Light every window.",
    LANTERNS: "Pair up the flames.",
    LOGIC: "Work it all out.",
}


@require_safe
def home(request: SiteRequest) -> HttpResponse:
    visitor = request.visitor
    dailies = _todays_dailies(visitor)
    campaigns = campaign_progress(visitor)
    leagues = own_leagues(visitor.user, dailies.day)
    due = due_assignments(visitor.user)
    context = {
        "campaign": current_campaign(campaigns),
        "is_returning": bool(dailies.has_raced or leagues or due or any(campaign.lit for campaign in campaigns)),
        "dailies": dailies,
        "leagues": leagues,
        "due": due,
        "pictures": _pictures(),
    }
    return render(request, "pages/home.html", context)


@require_safe
def today(request: SiteRequest) -> HttpResponse:
    dailies = _todays_dailies(request.visitor)
    context = {"dailies": dailies, "leagues": own_leagues(request.visitor.user, dailies.day)}
    return render(request, "pages/today.html", context)


class DailyCard(NamedTuple):
    game: Daily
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


class Dailies(NamedTuple):
    day: date
    cards: list[DailyCard]
    left: int
    streak: int
    has_raced: bool
    wait: str


def _todays_dailies(visitor: Visitor) -> Dailies:
    day = clock.today()
    entries: dict[str, Entry] = {}
    played: set[date] = set()
    if visitor.has_cookie:
        entries = {entry.game: entry for entry in Entry.objects.filter(player=visitor.player_id, day=day)}
        played = days_played(visitor.player_id)
    cards = [DailyCard(game, game.daily(day), words, entries.get(game.slug)) for game, words in DAILY_GAMES.items()]
    left = sum(card.state != "won" for card in cards)
    return Dailies(day, cards, left, streak_on(played, day), bool(played or entries), clock.until_tomorrow())


@cache
def _pictures() -> dict[str, SafeString]:
    """They never change, and take 12 ms to draw."""
    tower, grid = grow_random(7), deal_grid(4, "normal", 2)
    owl = Stage(900, 600, Box(180, 30, 720, 570), {"owl": list(parse(builtin_commands("owl")))[-1].shapes}, ())
    logic = grow_logic(KINDS["plus-1"], "sample").plan
    return {
        "panorama": _panorama(),
        "logic": still(tower_stage(logic, "library"), logic.lit),
        "grid": still(grid_stage(5), deal_grid(5, "normal", 3).plan.lit),
        "lanterns": sample_picture(1),
        "packs": _street(("lighthouse", 2, 5), ("cottage", 3, 2), ("jeweller", 3, 4)),
        "leagues": _street(("offices", 3, 4), ("palace", 3, 7), ("twins", 3, 2)),
        "solver": still(grid_stage(4), grid.plan.lit, solution_dots(grid_stage(4), grid.shortest.nearest())),
        "workshop": still(tower_stage(tower.plan, "foundry"), tower.plan.lit),
        "albums": still(owl),
    }


def _panorama() -> SafeString:
    plan = Plan(lit_outline("steps", 6, 5)).pressed((1 << 9) | (1 << 20))
    stage = tower_stage(plan, "hotel")
    return SafeString(
        f'<svg viewBox="0 0 {stage.focus.right + 110:g} {stage.height}" preserveAspectRatio="xMaxYMax slice" '
        f'aria-hidden="true">{svg.elements(stage.shapes(plan.lit))}</svg>'
    )


def _street(*buildings: tuple[str, int, int]) -> SafeString:
    """Each building is a look, and its width and height in windows."""
    scene = street_scene([(Plan((DARK * width,) * height), look) for look, width, height in buildings], spacing=150)
    return still(Stage(WIDTH, HEIGHT, FOCUS, {"street": tuple(scene)}, ()))
