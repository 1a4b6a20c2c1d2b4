import tomllib
from importlib.resources import files

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from core.guards.models import RateLimit
from tests.factories import PackFactory
from towers.campaigns.file_format import TOWER_KEYS, read_document, write_document
from towers.campaigns.importing import import_campaign
from towers.packs.models import Pack

pytestmark = pytest.mark.usefixtures("without_starter_packs")

FILE = '''format = 1
title = "Café"

[[towers]]
name = "Crêperie"
look = "bakery"
plan = """
...
...
...
"""
'''


def upload(player, data):
    return player.submit("/packs/import", file=SimpleUploadedFile("pack.toml", data))


def designs(pack):
    return list(pack.towers.values_list("name", "story", "look", "par"))


def test_a_pack_comes_back_whole_from_its_file(ada, guest, pack, url):
    ada.submit(f"{url}/add", board="wiring: ring\n...\n...", name='A "quote" \\ é', story="Line", look="keep")
    ada.submit(f"{url}/towers/4/move", url, place="1")
    exported = guest.open(f"{url}.toml")
    assert pack.id not in exported.text + exported.headers["content-disposition"]
    assert "Imported 4 towers." in upload(ada, exported.body)
    assert designs(Pack.objects.exclude(pk=pack.pk).get()) == designs(pack)


@pytest.mark.parametrize("title", ["Docks", "Daily grind", "灯台", "under_score -"])
def test_a_packs_file_imports_as_a_draft_campaign_whatever_its_title(guest, url, title):
    Pack.objects.update(title=title)
    campaign, _ = import_campaign(guest.open(f"{url}.toml").body)
    assert (campaign.title, campaign.published, campaign.towers.count()) == (title, False, 3)


def test_the_city_imports_as_a_pack_and_says_what_it_leaves_out(ada):
    data = files("towers.campaigns").joinpath("city.toml").read_bytes()
    assert "Imported 25 towers. A pack has no place for the file’s 5 street names." in upload(ada, data)
    names = [tower["name"] for tower in tomllib.loads(data.decode())["towers"]]
    assert [name for name, *_ in designs(Pack.objects.get())] == names


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it_gives_the_same_pack(ada, encoding):
    upload(ada, FILE.replace("\n", "\r\n").encode(encoding))
    pack = Pack.objects.get()
    assert (pack.title, designs(pack)) == ("Café", [("Crêperie", "", "bakery", 5)])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title = ", "not valid TOML"),
        ('title = "x"', "no campaign file"),
        (FILE.replace('"Café"', "3"), "title has to be text"),
        (FILE.replace("bakery", "igloo"), "Tower 1 (Crêperie): there is no look called"),
        (FILE + '[[towers]]\nplan = "o."', "Tower 2 (no name): plan: No set of switches"),
        (FILE + '[[towers]]\nplan = "."\n' * 50, "has 51 towers, and a pack holds 50"),
        (FILE + "[[towers]]\n" * 12, "And 2 more faults"),
        ("a" + ".a" * 3000 + " = 1", "more than 20 dots outside quotes"),
        ("[" + "'a'." * 3000 + "a]", "more than 20 dots outside quotes"),
        ("".join(f"k{number}.a.a.a = 1\n" for number in range(9000)), "more keys than any campaign"),
        ('"' + '\\"' * 100_000, "not valid TOML"),
        ("format = 0x" + "f" * 4000, "a small whole number"),
        (FILE + "[[towers]]\nname = 0x" + "f" * 4000, "Tower 2 (no name): name has to be text"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bad_file_imports_nothing_and_names_the_cause(ada, text, cause):
    assert cause in upload(ada, text.encode())
    assert not Pack.objects.exists()


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_dots_in_words_and_comments_are_no_keys(ada, quotes):
    story = "a." * 40 + " = 1"
    upload(ada, f"story = {quotes}{story}{quotes}  # it's {story}\n{FILE}".encode())
    assert Pack.objects.get().story == story


def test_the_fullest_campaign_has_not_too_many_keys():
    tower = {key: "x" if kind is str else True for key, kind in TOWER_KEYS.items()} | {"look": "mill"}
    text = write_document({"slug": "full"}, [{"name": "x", "idea": "x"}] * 500, [tower] * 500)
    assert len(read_document(text.encode())["towers"]) == 500


def test_a_second_tap_on_the_import_that_took_the_last_place_is_not_refused(ada):
    PackFactory.create_batch(19, author=ada.user)
    form = ada.open("/packs/import").hidden_fields
    pages = [ada.post("/packs/import", file=SimpleUploadedFile("a.toml", FILE.encode()), **form) for _ in range(2)]
    assert (pages[1].url, "Imported 1 tower." in pages[1]) == (pages[0].url, True)
    assert "You have 20 packs" in upload(ada, FILE.encode())


def test_imports_are_limited_before_their_files_are_read(ada, monkeypatch):
    monkeypatch.setattr("towers.packs.importing.IMPORTS", RateLimit("pack-imports", "imported files", 1))
    assert [upload(ada, b"no file of ours").status for _ in range(2)] == [200, 429]
