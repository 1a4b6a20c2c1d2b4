"""Any game as an album: the start, then a snapshot for each cell pressed. It is computed from the address."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from django.urls import URLResolver, include, path

from albums.exhibit import Exhibit
from albums.language import Album
from albums.language.writer import changes
from albums.viewer import exhibit_routes
from core import gf2
from core.accounts.visitor import SiteRequest
from core.picture import Shape, Snapshot, Stage
from core.play.game import Deal, Game, Puzzle
from core.play.puzzle_request import PuzzleRequest
from core.play.urls import POSITION
from core.play.views import CoveredError


def film_routes(game: Game[Any]) -> URLResolver:
    return path("", include(exhibit_routes(POSITION + "/album", partial(_find, game))))


def _find(game: Game[Any], request: SiteRequest, name: str, position: str) -> Exhibit:
    asked = PuzzleRequest.parse(request, game, name, position)
    if asked.run() is None:
        raise CoveredError(request, asked)
    return _film(game, asked.deal, asked.at)


@lru_cache(maxsize=6)
def _film(game: Game[Any], deal: Deal[Puzzle], at: int) -> Exhibit:
    stage = _named(game.stage(deal))
    cells = list(gf2.bits(at))
    steps = [gf2.mask(cells[:count]) for count in range(len(cells) + 1)]
    snapshots = [Snapshot(game.caption(deal, step), tuple(stage.shapes(deal.puzzle.lit(step)))) for step in steps]

    def source() -> str:
        comments = [f"{deal.title}, on a {stage.width} by {stage.height} canvas"]
        comments += [f"Press {game.cell_name(deal, cell)}" for cell in cells]
        canvases = [(), *(snapshot.shapes for snapshot in snapshots)]
        blocks = (
            [f"# {' '.join(comment.split())}", *changes(before, after.shapes), f"snapshot {after.description}\n"]
            for comment, before, after in zip(comments, canvases, snapshots, strict=False)
        )
        return "\n".join(line for block in blocks for line in block)

    here = f"{deal.path}/{at:x}"
    return Exhibit(
        f"{here}/album", deal.title, stage.width, stage.height, Album(tuple(snapshots)), source, game_path=here
    )


def _named(stage: Stage) -> Stage:
    def named(stem: str, shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
        return tuple(replace(shape, id=f"{stem}{index}") for index, shape in enumerate(shapes, 1))

    lights = (
        replace(light, dark=named(f"c{cell}-", light.dark), lit=named(f"c{cell}-", light.lit))
        for cell, light in enumerate(stage.lights)
    )
    return replace(
        stage, layers={name: named(name, shapes) for name, shapes in stage.layers.items()}, lights=tuple(lights)
    )
