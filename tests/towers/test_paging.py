import pytest

from tests.factories import CampaignFactory, CampaignTowerFactory
from towers.campaigns import catalog
from towers.models import CampaignTower


@pytest.fixture
def campaigns(db):
    """After the 64 built-in towers."""
    made = [CampaignFactory(published=True) for _ in range(3)]
    for campaign, size in zip(made, (20, 130, 20), strict=True):
        CampaignTowerFactory.create_batch(size, campaign=campaign)
    catalog.invalidate()
    return made


def towers_on(page):
    in_campaigns = {tower.get_absolute_url() for tower in CampaignTower.objects.all()}
    _next_tower_button, *listed = (link["href"] for link in page.having("href") if link["href"] in in_campaigns)
    return listed


def test_the_pages_hold_every_tower_once_and_in_order(guest, campaigns):
    pages = [towers_on(guest.open(f"/towers?page={number}")) for number in (1, 2, 3)]
    assert list(map(len, pages)) == [84, 100, 50]
    in_order = CampaignTower.objects.order_by("campaign", "position", "id")
    in_order = sorted(in_order, key=lambda tower: tower.campaign.slug != "school")
    assert [path for page in pages for path in page] == [tower.get_absolute_url() for tower in in_order]
    assert "Page 3 of 3" in guest.page
    assert "0 of 130 lit" in guest.page


def test_a_campaigns_address_opens_the_page_where_it_begins(guest, campaigns):
    for campaign in campaigns:
        page = guest.open(campaign.get_absolute_url())
        assert campaign.towers.first().get_absolute_url() in towers_on(page)


def test_the_built_in_campaigns_need_no_pages(guest):
    page = guest.open("/towers?page=x")
    assert (len(towers_on(page)), "Page 1" in page) == (64, False)
