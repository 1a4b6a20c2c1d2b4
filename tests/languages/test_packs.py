import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from tests.factories import PackFactory, PackTowerFactory
from tests.languages.pseudo import plain_words, ringed, speaking
from towers.packs.models import Pack
from towers.rules.formats import encode
from towers.rules.plan import Plan

KEYS = "slug title story published opens name street look plan retired"


def test_the_workshop(pseudo, guest):
    plans = [Plan(("...",)), Plan((".o", "x#"), goal="dark"), Plan((".o",)), Plan(("oo",)), Plan(("#",))]
    paths = [f"/workshop?board={encode(plan)}&solution=1" for plan in plans]
    paths += ["/workshop", "/workshop?rows=99", "/workshop?board=9"]
    assert "It can be solved" in guest.open(paths[0])
    speaking(pseudo, guest)
    pages = [*map(guest.open, paths), guest.submit("/workshop", text="?")]
    assert [plain_words(page) for page in pages] == [set()] * len(pages)
    assert not any("ⓔ" in speaking("en", guest).open(path).text for path in paths)


def test_an_authors_pages(pseudo, ada, guest):
    pack = PackFactory(author=ada.user, title="Docks", story="")
    url = pack.get_absolute_url()
    speaking(pseudo, ada)
    pages = [ada.open(url), ada.submit(f"{url}/add", board="?")]
    for _ in range(2):
        ada.submit(f"{url}/add", board="...")
        pages.append(ada.open(url))
    endings = ("/edit", "/delete", "/towers/1", "/towers/1/remove", "/towers/9", "-1", "-9")
    pages += [ada.open(url + ending) for ending in endings]
    pages += [ada.open(path) for path in ("/packs", "/packs?q=9", "/packs?sort=finished", "/packs?sort=9", "/workshop")]
    pages += [speaking(pseudo, guest).open(url), guest.open("/packs")]
    Pack.objects.filter(pk=pack.pk).update(hidden=True)
    pages += [ada.open(url), guest.open(url)]
    assert [plain_words(page, but="Ada Docks") for page in pages] == [set()] * len(pages)


@pytest.mark.parametrize("text", ["", "format = 2", "format = 1\n= 1", "format = 1\n9 = 1\n[[towers]]\nplan = 1"])
def test_the_faults_of_a_file(pseudo, ada, text):
    page = speaking(pseudo, ada).submit("/packs/import", file=SimpleUploadedFile("a.toml", f"{text}\n".encode()))
    assert "errorlist" in page.text
    assert plain_words(page, but=f"Ada {KEYS}") == set()


def test_a_starter_pack_is_translated_and_a_players_namesake_is_not(pseudo, ada, guest):
    starter = Pack.objects.get(title="Bedtime").get_absolute_url()
    own = PackTowerFactory(pack=PackFactory(author=ada.user, title="Bedtime"), name="Wide Awake")
    assert "The Night Light" in guest.open(f"{starter}-1")
    speaking(pseudo, guest)
    assert plain_words(guest.open(starter)) | plain_words(guest.open(f"{starter}-1")) == set()
    assert {"Bedtime", "Awake"} <= plain_words(guest.open(own.get_absolute_url()))
    assert 'title = "Bedtime"' in guest.open(f"{starter}.toml").text
    assert "The Night Light" in speaking("en", guest).open(f"{starter}-1")


def test_a_search_finds_a_starter_pack_in_the_readers_language(guest, monkeypatch):
    monkeypatch.setattr("towers.packs.listing.translate_stored", lambda text: text.replace("Bedtime", "Pora spać"))
    starter = Pack.objects.get(title="Bedtime").get_absolute_url()
    assert all(starter in guest.open(f"/packs?q={words}").text for words in ("spac", "bedtime"))


def test_a_copy_that_was_made_in_another_language_is_hidden_with_its_original(pseudo, ada):
    pack = PackTowerFactory(pack=PackFactory(author=ada.user, title="Docks")).pack
    url = pack.get_absolute_url()
    speaking(pseudo, ada).submit(f"{url}/copy", url)
    with translation.override("en"):
        assert [copy.title for copy in pack.hide()[0]] == [f"{ringed('Copy of')} Docks"]
