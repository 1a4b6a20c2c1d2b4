"""Any game as an album: the start, then a snapshot for each press. It is computed from the address."""

from dataclasses import replace
from functools import cache, lru_cache, partial, reduce
from itertools import accumulate, chain, pairwise, starmap
from typing import Any

from albums.formats.renderer import AlbumRenderer, passes_edge
from albums.language import Album
from albums.language.album import Frame, uncoloured
from albums.language.writer import changes
from albums.viewable import PlayedGame, ViewableAlbum
from core import gf2
from core.picture import Shape, Stage
from core.play.game import Deal, Game, Puzzle


@lru_cache(maxsize=3)
def game_album(game: Game[Any], deal: Deal[Puzzle], at: int, order: tuple[int, ...] = ()) -> ViewableAlbum:
    """`order` has the latest presses. Whatever else it takes to reach `at` comes first, in reading order."""
    stage = _with_shape_ids(game.stage(deal))
    earlier = list(gf2.bits(reduce(_press, order, at)))
    cells = [*earlier, *order]
    positions = list(accumulate(cells, _press, initial=0))
    captions = [game.caption(deal, position) for position in positions]
    # For each press, the lights that it switches, and whether they come on.
    switches = [
        [(cell, bool((after >> cell) & 1)) for cell in gf2.bits(before ^ after)]
        for before, after in pairwise(map(deal.puzzle.lit, positions))
    ]

    def look(cell: int, on: bool) -> tuple[Shape, ...]:
        return stage.lights[cell].lit if on else stage.lights[cell].dark

    start = tuple(stage.shapes(deal.puzzle.lit(0)))
    shapes = [start, *(tuple(shape for switch in press for shape in look(*switch)) for press in switches)]
    album = Album(tuple(map(Frame, captions, shapes)), cropped=_cropped_scenery(stage))

    def source() -> str:
        @cache
        def recolouring(cell: int, on: bool) -> list[str]:
            return list(changes(look(cell, not on), look(cell, on), album.is_cropped))

        comments = [f"The start of {deal.title}", *(f"Press {game.cell_name(deal, cell)}" for cell in cells)]
        commands = [
            changes((), start, album.is_cropped),
            *(chain.from_iterable(starmap(recolouring, press)) for press in switches),
        ]
        return "\n".join(
            "\n".join([f"# {' '.join(comment.split())}", *lines, f"snapshot {caption}", ""])
            for comment, lines, caption in zip(comments, commands, captions, strict=True)
        )

    return ViewableAlbum(
        renderer=AlbumRenderer(album, deal.title, stage.width, stage.height),
        source=source,
        reverse=partial(game.reverse, deal=deal, position=at),
        game=PlayedGame(
            url=game.reverse("position", deal, position=at), puzzle=deal.path, order=order, unordered=len(earlier)
        ),
    )


def _press(position: int, cell: int) -> int:
    return position ^ (1 << cell)


def _cropped_scenery(stage: Stage) -> frozenset[Shape]:
    """Hills and skylines run on past the edge."""
    shapes = stage.shapes(0) + [shape for light in stage.lights for shape in light.lit]
    return frozenset(uncoloured(shape) for shape in shapes if passes_edge(shape, stage.width, stage.height))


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
