"""The home page's pictures."""

from functools import cache

from django.utils.safestring import SafeString

from albums.gallery import builtin_commands
from albums.parser import parse
from core.picture import Box, Stage, svg
from core.play.board import still
from lanterns.board import sample_picture
from towers.board import solution_dots
from towers.grid.puzzle import deal_grid
from towers.grid.scene import grid_stage
from towers.rules.generators import KINDS, grow_logic, grow_random, lit_outline
from towers.rules.plan import DARK, Plan
from towers.scene.building import tower_stage
from towers.scene.city import FOCUS, HEIGHT, WIDTH
from towers.scene.miniature import street_scene


@cache
def panorama() -> SafeString:
    plan = Plan(lit_outline("steps", 6, 5)).pressed((1 << 9) | (1 << 20))
    stage = tower_stage(plan, "hotel")
    return SafeString(
        f'<svg viewBox="0 0 {stage.focus.right + 110:g} {stage.height}" preserveAspectRatio="xMaxYMax slice" '
        f'aria-hidden="true">{svg.elements(stage.shapes(plan.lit))}</svg>'
    )


@cache
def tiles() -> dict[str, SafeString]:
    tower, grid = grow_random(7), deal_grid(4, "normal", 2)
    stage = tower_stage(tower.plan, "foundry")
    owl = Stage(900, 600, Box(180, 30, 720, 570), {"owl": parse(builtin_commands("owl")).snapshots[-1].shapes}, ())
    logic = grow_logic(KINDS["plus-1"], "sample").plan
    return {
        "logic": still(tower_stage(logic, "library"), logic.lit),
        "grid": still(grid_stage(5), deal_grid(5, "normal", 3).plan.lit),
        "lanterns": sample_picture(1),
        "packs": _street(("lighthouse", 2, 5), ("cottage", 3, 2), ("jeweller", 3, 4)),
        "leagues": _street(("offices", 3, 4), ("palace", 3, 7), ("twins", 3, 2)),
        "solver": still(grid_stage(4), grid.plan.lit, solution_dots(grid_stage(4), grid.shortest.nearest())),
        "workshop": still(stage, tower.plan.lit),
        "albums": still(owl),
    }


def _street(*buildings: tuple[str, int, int]) -> SafeString:
    """Each building is a look, and its width and height in windows."""
    scene = street_scene([(Plan((DARK * width,) * height), look) for look, width, height in buildings], spacing=150)
    return still(Stage(WIDTH, HEIGHT, FOCUS, {"street": tuple(scene)}, ()))
