"""A campaign in the admin: its page, its order, and importing it."""

import re
from itertools import groupby

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from tests.factories import CampaignFactory
from tests.sampling import sampled
from towers.admin.ordering import joined_to_streets, moved
from towers.campaigns.file_format import CampaignError, export_campaign, read_document
from towers.campaigns.importing import import_campaign
from towers.models import Campaign, CampaignTower, Street

CAMPAIGNS = "/admin/towers/campaign/"


@pytest.fixture
def city(db):
    return Campaign.objects.get(slug="city")


def campaign_page(curator, campaign, query=""):
    """Its address, and what a browser would send for it untouched."""
    page = curator.open(f"{CAMPAIGNS}{campaign.pk}/change/{query}")
    inputs = [field for field in page.having("name", "input") if field.get("type") != "submit"]
    fields = {field["name"]: field.get("value", "on" * ("checked" in field)) for field in inputs}
    fields |= dict(re.findall(r'<select name="(towers-\d+-street)".*?value="(\d*)" selected', page.text, re.DOTALL))
    return page.url, fields | {"story": campaign.story}


def slugs(campaign):
    return [tower.slug for tower in campaign.towers.all()]


def test_streets_can_swap_names_or_go_while_their_towers_move(curator, city):
    url, fields = campaign_page(curator, city)
    assert "same name" in curator.post(url, **fields | {"streets-1-name": "Owl  Street"})
    swap = {"streets-1-name": "Owl Street", "streets-2-name": "Crooked Row", "streets-0-DELETE": "on"}
    assert "changed successfully" in curator.post(url, **fields | swap | {"towers-0-position": 99})
    last = city.towers.last()
    assert (city.streets.first().name, last.slug, last.street) == ("Owl Street", "first-light", None)


@pytest.mark.parametrize("meanwhile", ["retired", "deleted"])
def test_an_old_copy_of_the_campaign_page_undoes_nothing(curator, city, meanwhile):
    url, fields = campaign_page(curator, city)
    grand = CampaignTower.objects.filter(slug="grand")
    grand.update(retired=True) if meanwhile == "retired" else grand.delete()
    assert "nothing was saved" in curator.post(url, **fields)
    assert not grand.filter(retired=False).exists()


@given(st.permutations(range(1, 9)), st.lists(st.integers(1, 8), unique=True))
def test_each_moved_row_gets_the_place_that_was_typed_and_the_rest_keep_their_order(order, typed):
    places = dict(zip(range(1, 9), typed, strict=False))
    result = moved(order, places)
    assert {pk: result.index(pk) + 1 for pk in places} == places
    assert [pk for pk in result if pk not in places] == [pk for pk in order if pk not in places]


def test_a_street_moves_with_its_towers(curator, city):
    before = slugs(city)
    url, fields = campaign_page(curator, city)
    curator.post(url, **fields | {"streets-2-place": 1})
    assert slugs(city) == before[10:15] + before[:10] + before[15:]
    assert campaign_page(curator, city)[1]["streets-0-name"] == "Owl Street"


def test_choosing_a_street_in_the_table_moves_the_tower_to_its_end(curator, city):
    before = slugs(city)
    url, fields = campaign_page(curator, city)
    curator.post(url, **fields | {"towers-1-street": fields["towers-10-street"]})
    assert slugs(city) == [before[0], *before[2:15], before[1], *before[15:]]


@given(st.dictionaries(st.integers(0, 11), st.sampled_from([None, 1, 2, 3, 4])))
def test_no_choice_of_streets_splits_one_or_moves_another_tower(chosen):
    order = list(range(12))
    streets = dict(enumerate([1, 1, 1, None, None, 2, 2, 2, 2, 3, 3, None])) | chosen
    result = joined_to_streets(order, streets, chosen)
    met = [street for street, _ in groupby(map(streets.get, result)) if street]
    assert (sorted(result), len(met)) == (order, len(set(met)))
    assert [pk for pk in result if pk not in chosen] == [pk for pk in order if pk not in chosen]


def test_the_largest_campaign_can_be_saved_and_a_tower_sent_to_another_page(curator):
    campaign = CampaignFactory()
    CampaignTower.objects.bulk_create(
        CampaignTower(campaign=campaign, slug=f"t{n}", name="T", plan="..\n", position=n) for n in range(500)
    )
    before = slugs(campaign)
    url, fields = campaign_page(curator, campaign, "?towers=3")
    dragged, typed = {"towers-0-position": 2, "towers-1-position": 1}, {"towers-99-place": 1}
    assert curator.post(url, **fields | dragged | typed).url == CAMPAIGNS
    assert slugs(campaign) == ["t299", *before[:200], "t201", "t200", *before[202:299], *before[300:]]


def test_a_campaign_with_hundreds_of_streets_can_be_saved_and_no_two_share_a_name(curator):
    campaign = CampaignFactory()
    Street.objects.bulk_create(Street(campaign=campaign, name=f"Street {n}") for n in range(500))
    url, fields = campaign_page(curator, campaign, "?streets=13")
    assert "same name" in curator.post(url, **fields | {"streets-0-name": "Street 1"})
    assert curator.post(url, **fields | {"streets-19-name": "Last"}).url == CAMPAIGNS
    assert campaign.streets.last().name == "Last"


def test_campaigns_move_up_and_down_for_players_too(curator, guest, city):
    def city_is_first():
        page = guest.open("/towers").text
        return page.index('id="city"') < page.index('id="school"')

    assert not city_is_first()
    up = next(each for each in curator.open(CAMPAIGNS).having("formaction") if each["aria-label"] == "Move The City up")
    assert "place 1 of 2" in curator.submit(up["formaction"], CAMPAIGNS, place=up["value"])
    assert city_is_first()
    assert "Nothing was moved" in curator.submit(up["formaction"], CAMPAIGNS, place="x")
    added = CampaignFactory()
    assert Campaign.objects.last() == added


def test_somebody_who_may_only_look_sees_the_towers_and_moves_nothing(curator, city):
    curator.user.groups.clear()
    curator.user.user_permissions.set(Permission.objects.filter(codename__startswith="view_campaign"))
    assert "The Walk-Up" in curator.open(f"{CAMPAIGNS}{city.pk}/change/")
    assert curator.submit(f"{CAMPAIGNS}{city.pk}/move/", CAMPAIGNS, place=1).status == 403


def test_what_was_imported_does_not_block_the_form(curator):
    text = f'format = 1\nslug = "docks"\ntitle = "The\\nDocks"\nstory = "{"a" * 1322}"'
    campaign, _ = import_campaign(text.encode())
    url, fields = campaign_page(curator, campaign)
    assert "changed successfully" in curator.post(url, **fields)
    campaign.refresh_from_db()
    assert (campaign.title, campaign.story) == ("The\nDocks", "a" * 1322)


def upload(curator, text, encoding="utf-8"):
    return curator.submit(CAMPAIGNS + "import/", file=SimpleUploadedFile("city.toml", text.encode(encoding)))


def as_first_exported(title, streets, towers):
    """As the first release wrote a file: it escaped no character outside ASCII."""
    text = f'format = 1\nslug = "docks"\ntitle = "{title}"\npublished = true\n'
    text += "".join(f'\n[[streets]]\nname = "{name}"\n' for name in streets)
    for number, name in enumerate(towers):
        street = streets[number % len(streets)]
        text += f'\n[[towers]]\nslug = "t{number}"\nname = "{name}"\nstreet = "{street}"\nlook = "mill"\n'
        text += 'plan = """\n..\n"""\n'
    return text


@pytest.mark.parametrize(
    "names",
    sampled(
        (" ", ["  "], [" ", "\xa0"]),
        ("Docks", ["The Pier", "The  Pier", " The Pier", "The Pier "], ["T"] * 4),
        ("\u200b", ["Pier", "Pier\u200b"], ["a\x85b\u2028c\u2029d", "\ufeffa\u2060\uffff"]),
        ("Docks", [f"Street {number}" for number in range(501)], ["T"]),
        ("Docks", ["Pier"], ["T"] * 501),
        quick=3,
    ),
    ids=["spaces only", "streets alike", "invisible marks", "501 streets", "501 towers"],
)
def test_what_an_earlier_release_exported_is_imported_whole_and_can_be_edited(curator, names):
    title, streets, towers = names
    text = as_first_exported(title, streets, towers)
    preview = upload(curator, text)
    assert "Imported" in curator.post(preview.url, **preview.hidden_fields)
    docks = Campaign.objects.get(slug="docks")
    assert read_document(export_campaign(docks).encode()) == read_document(text.encode())

    url, fields = campaign_page(curator, docks)
    assert "changed successfully" in curator.post(url, **fields | {"story": "New", "towers-0-retired": "on"})
    tower = docks.towers.first()
    same = {"campaign": docks.pk, "street": tower.street_id, "name": " ".join(tower.name.splitlines())}
    saved = curator.submit(f"/admin/towers/campaigntower/{tower.pk}/change/", **same, retired="on", look="keep")
    assert "changed successfully" in saved
    docks.refresh_from_db()
    assert (docks.title, docks.story) == (title, "New")
    assert [street.name for street in docks.streets.all()] == streets
    assert [tower.name for tower in docks.towers.all()] == towers
    assert docks.towers.filter(retired=True, look="keep").count() == 1


def test_a_file_that_changes_nothing_or_is_faulty_says_so(curator, city):
    text = curator.submit(CAMPAIGNS, action="export", _selected_action=city.pk).text
    assert "is like that already" in upload(curator, text)
    assert "tower 1 (first-light): plan:" in upload(curator, text.replace("#.#\n...", "#.#\n..", 1))
    assert "choose it again" in curator.submit(CAMPAIGNS + "import/", shown="cut short")


@pytest.mark.parametrize("encoding", sampled("utf-16", "utf-8"))
def test_an_import_shows_what_it_would_change_and_waits_for_a_yes(curator, guest, city, encoding):
    text = export_campaign(city).replace("published = true", "published = false").replace("The Grand", "Café")
    preview = upload(curator, text, encoding)
    assert "“The City” goes offline" in preview
    assert "name from “The Grand” to “Café”" in preview
    assert guest.open("/tower/grand").status == 200
    assert "Imported “The City”, with 2 changes" in curator.post(preview.url, **preview.hidden_fields)
    assert guest.open("/tower/grand").status == 404
    assert "to “Café”" in curator.open(f"{CAMPAIGNS}{city.pk}/history/")


def test_a_second_tap_on_import_says_that_it_was_imported(curator):
    preview = upload(curator, 'format = 1\nslug = "docks"\ntitle = "Docks"')
    for _ in range(2):
        assert "Imported “Docks”" in curator.post(preview.url, **preview.hidden_fields)


def test_a_second_tap_adds_no_second_street_and_is_not_out_of_date(curator):
    campaign = CampaignFactory()
    url, fields = campaign_page(curator, campaign)
    for _ in range(2):
        assert "changed successfully" in curator.post(url, **fields | {"streets-0-name": "Pier"})
    assert campaign.streets.count() == 1


def test_an_import_asks_again_if_the_campaign_has_changed_since_it_was_shown(curator, city):
    preview = upload(curator, export_campaign(city).replace("The Grand", "The Grander"))
    CampaignTower.objects.filter(slug="walk-up").update(name="Newer")
    again = curator.post(preview.url, **preview.hidden_fields)
    assert "Nothing was imported" in again
    assert "name from “Newer” to “The Walk-Up”" in again
    assert city.towers.filter(name__in=["Newer", "The Grand"]).count() == 2
    assert "with 2 changes" in curator.post(again.url, **again.hidden_fields)


@pytest.mark.parametrize("withdrawn", [False, True])
def test_a_campaign_that_has_been_public_keeps_its_slug(curator, city, withdrawn):
    Campaign.objects.update(published=not withdrawn)
    url, fields = campaign_page(curator, city)
    assert "its slug stays “city”: links to it would break" in curator.post(url, **fields | {"slug": "town"})
    with pytest.raises(CampaignError, match="The campaign “city” has a tower with that slug"):
        import_campaign(export_campaign(city).replace('"city"', '"town"').encode())
    assert not Campaign.objects.filter(slug="town").exists()


def test_a_draft_can_change_its_slug_as_it_is_published(curator):
    url, fields = campaign_page(curator, CampaignFactory())
    curator.post(url, **fields | {"slug": "town", "published": "on"})
    assert Campaign.objects.get(slug="town").published


def test_a_file_that_changes_a_published_towers_slug_leaves_the_old_link_working(guest, city):
    import_campaign(export_campaign(city).replace('"walk-up"', '"stairs"').encode())
    assert [guest.open(f"/tower/{slug}").status for slug in ("walk-up", "stairs")] == [200, 200]
