"""Any game as an album: the start, then a snapshot for each cell pressed. It is computed from the address."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from albums.formats.renderer import AlbumRenderer
from albums.language import Album
from albums.language.writer import changes
from albums.viewable import ViewableAlbum
from core import gf2
from core.picture import Shape, Snapshot, Stage
from core.play.game import Deal, Game, Puzzle


@lru_cache(maxsize=6)
def game_album(game: Game[Any], deal: Deal[Puzzle], at: int) -> ViewableAlbum:
    stage = _with_shape_ids(game.stage(deal))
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

    return ViewableAlbum(
        renderer=AlbumRenderer(Album(tuple(snapshots)), deal.title, stage.width, stage.height),
        source=source,
        reverse=partial(game.reverse, deal=deal, position=at),
        game_url=game.reverse("position", deal, position=at),
    )


def _with_shape_ids(stage: Stage) -> Stage:
    def named(stem: str, shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
        return tuple(replace(shape, id=f"{stem}{index}") for index, shape in enumerate(shapes, 1))

    lights = (
        replace(light, dark=named(f"c{cell}-", light.dark), lit=named(f"c{cell}-", light.lit))
        for cell, light in enumerate(stage.lights)
    )
    return replace(
        stage, layers={name: named(name, shapes) for name, shapes in stage.layers.items()}, lights=tuple(lights)
    )
