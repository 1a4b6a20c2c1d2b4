"""The pictures that chats and feeds show for public pages that are not a puzzle, a pack or an album."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from core import gf2
from core.accounts.visitor import SiteRequest
from core.picture import Box, Light, Oval, Pen, Rectangle, Stage, bounds, rgb
from core.picture.poster import HEIGHT, LAMP, MUTED, PANEL, PLAIN, Line, poster
from core.play.game import Game
from lanterns.game import LANTERNS
from towers.game import TOWERS
from towers.logic.game import LOGIC
from towers.solver.presets import PRESETS, Preset

# A headline, a line to go under it, and the puzzle or solver's preset that stands beside them.
PAGES: dict[str, tuple[StrOrPromise, StrOrPromise, tuple[Game[Any], str] | Preset]] = {
    "home": (_("Light puzzles"), _("Lights Out, towers and lanterns"), (TOWERS, "random-1")),
    "today": (_("Today’s puzzles"), _("Three new races every day"), (TOWERS, "random-2")),
    "towers": (_("Towers"), _("Light every window"), (TOWERS, "random-3")),
    "logic": (_("Logic Towers"), _("Reason it out, with no guessing"), (LOGIC, "plus-2-1")),
    "light-grid": ("Lights Out", _("Clear the classic grid"), PRESETS["grid"]),
    "lanterns": (_("Square Lanterns"), _("Make the product a square"), (LANTERNS, "row-0-1")),
    "leaderboard": (_("Leaderboard"), _("Fewest presses, then fastest"), (TOWERS, "random-4")),
    "packs": (_("Puzzle packs"), _("Designed by players"), (TOWERS, "random-5")),
    "workshop": (_("Workshop"), _("Design your own light puzzle"), (TOWERS, "random-6")),
    "albums": (_("Albums"), _("Pictures written in commands"), (TOWERS, "random-7")),
    "teachers": (_("For teachers"), _("Puzzle lessons for a whole class"), (LOGIC, "plus-1-1")),
    "how-it-works": (_("How to solve Lights Out"), _("The method and the mathematics"), (TOWERS, "random-8")),
}
_SKETCH = 400  # the side of the square in which a preset's lights are drawn
_UNLIT, _SWITCH = rgb(0x2B3468), rgb(0x7FD4FF)


@require_safe
@cache_control(public=True, max_age=86400)
def preview(request: SiteRequest, name: str) -> HttpResponse:
    if name in PAGES:
        headline, line, subject = PAGES[name]
    elif name in PRESETS:
        headline, line, subject = gettext(PRESETS[name].title), _("The shortest answer, step by step"), PRESETS[name]
    else:
        raise Http404(gettext("No page has that picture."))
    if isinstance(subject, Preset):
        stage = _sketch(subject)
        lit = gf2.mask(light for light in range(len(stage.lights)) if light % 3 != 1)
    else:
        game, puzzle = subject
        deal = game.deal(puzzle, request)
        stage, lit = game.stage(deal), deal.puzzle.lit(0)
    lines = [
        Line(str(headline), 96, LAMP, 290),
        Line(str(line), 44, PLAIN, 370),
        Line(settings.SITE_NAME, 38, MUTED, 560),
    ]
    return HttpResponse(poster(stage, lines, lit), content_type="image/png")


def _sketch(preset: Preset) -> Stage:
    """The preset's lights and switches where its page puts them, at its usual size."""
    sizes = {name: size.usual for name, size in preset.sizes.items()}
    if preset.shape:
        shape = preset.shape(**sizes)
        spots, switch_spots = shape.spots, shape.switch_spots
    else:
        spots, switch_spots = [(x, y) for y in range(sizes["rows"]) for x in range(sizes["columns"])], []
    xs, ys = zip(*spots, *switch_spots, strict=True)
    scale = _SKETCH / (max(max(xs) - min(xs), max(ys) - min(ys)) + 1)
    pen = Pen((HEIGHT - (max(xs) + min(xs)) * scale) / 2, (HEIGHT - (max(ys) + min(ys)) * scale) / 2, scale)
    lamps = [pen.draw(Oval, x, y, 0.42, 0.42, _UNLIT) for x, y in spots]
    switches = [pen.draw(Rectangle, x - 0.25, y - 0.25, 0.5, 0.5, _SWITCH) for x, y in switch_spots]
    scene = (Rectangle(-HEIGHT, 0, 3 * HEIGHT, HEIGHT, PANEL), *switches)
    lights = tuple(Light.of(bounds(lamp), [(lamp, LAMP)]) for lamp in lamps)
    return Stage(HEIGHT, HEIGHT, Box(0, 0, HEIGHT, HEIGHT), {"scene": scene}, lights)
