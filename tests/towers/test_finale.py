"""The end of a campaign."""

import pytest

from tests.factories import CampaignFactory, CampaignTowerFactory
from towers.campaigns import catalog
from towers.rules.plan import Plan
from towers.scene.looks import LAMP
from towers.scene.miniature import MOST_TOWERS, Building, hill_town, terrace_sizes

FIRST, SECOND, LAST = "/tower/quay0", "/tower/quay1", "/tower/quay2"
TOWN = "/campaign/quay"


@pytest.fixture
def quay(db):
    campaign = CampaignFactory(slug="quay", title="The <Quay>", published=True)
    for place in range(3):
        CampaignTowerFactory(campaign=campaign, slug=f"quay{place}", name=f"Shed {place}", position=place)
    catalog.invalidate()
    return campaign


def is_celebrated(page):
    return 'class="burst"' in page.text


def test_the_last_tower_of_a_lit_campaign_leads_to_its_town(guest, quay):
    assert not any(is_celebrated(guest.win(path)) for path in (FIRST, SECOND))
    ending = guest.win(LAST)
    assert is_celebrated(ending)
    assert "That is every tower of The <Quay>!" in ending
    assert f'href="{TOWN}"' in ending.text
    town = guest.open(TOWN)
    assert is_celebrated(town)
    assert "You have lit The <Quay>" in town
    assert "Stars still to win" not in town


def test_the_last_tower_leads_back_to_one_that_is_still_dark(guest, quay):
    guest.win(FIRST)
    ending = guest.win(LAST)
    assert not is_celebrated(ending)
    assert "1 tower of this campaign is still dark" in ending
    assert f'href="{SECOND}">Play on' in ending.text
    town = guest.open(TOWN)
    assert not is_celebrated(town)
    assert "You have lit" not in town


def test_whichever_tower_completes_it_is_celebrated_even_after_a_reload_but_a_replay_is_not(guest, quay):
    guest.win(LAST)
    guest.win(FIRST, detour=(0, 0))
    ending = guest.win(SECOND)
    assert is_celebrated(ending)
    assert "Stars still to win Shed 0" in guest.open(TOWN)
    assert not is_celebrated(guest.win(FIRST))
    assert is_celebrated(guest.open(ending.url))


def test_somebody_elses_finish_celebrates_nothing(guest, new_player, quay):
    *_, ending = (guest.win(path) for path in (FIRST, SECOND, LAST))
    stranger = new_player()
    assert not is_celebrated(stranger.open(ending.url))
    assert "You have lit" not in stranger.open(TOWN)


def test_a_retired_tower_is_not_needed(guest, quay):
    quay.towers.filter(slug="quay1").update(retired=True)
    catalog.invalidate()
    guest.win(FIRST)
    assert is_celebrated(guest.win(LAST))


def test_a_draft_has_no_town(guest, quay):
    quay.published = False
    quay.save()
    catalog.invalidate()
    assert guest.open(TOWN).status == 404


@pytest.mark.parametrize("count", [1, 2, 3, 7, 25, 39, MOST_TOWERS, 500])
def test_a_phone_shows_every_tower_of_the_town(count):
    shown = min(count, MOST_TOWERS)
    assert sum(terrace_sizes(shown)) == shown
    stage = hill_town([Building(Plan((".",)), "offices", is_lit=True)] * count)
    windows = [shape for shape in stage.layers["town"] if shape.color == LAMP and shape.kind == "rectangle"]
    assert len(windows) == shown
    assert all(stage.focus.left < window.x < stage.focus.right and window.y > stage.focus.top for window in windows)
