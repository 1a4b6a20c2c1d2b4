import re

import pytest

from tests.config.routes import PARAMETER
from tests.factories import AssignmentFactory, LeagueFactory, MembershipFactory, PackTowerFactory, SavedAlbumFactory
from tests.playing import TODAY


@pytest.fixture
def fill(ada):
    """A pattern as a working address of Ada's, except where `given` says otherwise."""
    league, album = LeagueFactory(owner=ada.user), SavedAlbumFactory(owner=ada.user.player)
    names = {"tower": "daily-2026-01-05", "grid": "3-easy-1", "lanterns": "daily-2026-01-05", "player": "ada"}
    names["previews"] = "home"
    names["logic"] = "daily-2026-01-01"  # its cell 0 is not jammed
    tower = PackTowerFactory(pack__author=ada.user)
    names["pack"] = tower.id
    AssignmentFactory(league=league)
    pupil = MembershipFactory(league=league, user__pupil_name="Real Name", user__made_by=ada.user).user

    def address(pattern, **given):
        area = pattern.split("/")[1]
        values = {
            "name": names.get(area),
            "position": "1",
            "number": "1",
            "pupil": pupil.pk,
            "id": tower.pack_id if area == "pack" else album.id,
            "when": TODAY,
            "invite": league.invite,
            "slug": {"leagues": league.slug, "campaign": "city"}.get(area, "towers"),
            "game_slug": "towers",
            "uidb64": "MQ",
            "token": "x",
            "preset": "cubes",
        }
        return re.sub(PARAMETER, lambda found: str((values | given)[found[1]]), pattern)

    return address
