"""A game's routes are found however it has included them."""

import pytest
from django.urls import include, path

from albums.urls import game_album_urls
from core.play.urls import routes
from towers.grid.game import LightGrid

SEEN = []


def noting_positions(view):
    def wrapper(request, game, name, position=None):
        SEEN.append(position)
        return view(request, game, name, position)

    return wrapper


SPLIT, BARE = LightGrid(), LightGrid()
urlpatterns = [
    path("split/", include((routes(SPLIT, dress=noting_positions), "one"))),
    path("split/", include(([game_album_urls(SPLIT)], "another"))),
    path("bare/", include(routes(BARE))),
    path("", include("config.urls")),
]
pytestmark = pytest.mark.urls(__name__)


def test_routes_in_two_namespaces_both_reverse():
    assert SPLIT.reverse("hint", name="a", position=31) == "/split/a/1f/hint"
    assert SPLIT.reverse("album_svg", name="a", position=31, number=2) == "/split/a/1f/album/2.svg"


def test_a_game_with_no_albums_still_plays(guest):
    assert guest.open("/bare/3-easy-1/1").state == "playing"


def test_a_decorator_on_the_page_gets_the_position_as_it_was_typed(guest):
    SEEN.clear()
    guest.open("/split/3-easy-1")
    guest.open("/split/3-easy-1/1A")
    assert SEEN == [None, "1A"]
