"""Which language a request gets, and what no language changes."""

import re
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from core.translation import thousands
from leagues.zones import zone_name
from tests.languages.pseudo import speaking
from tests.playing import DAILY, TODAY, WALK_UP, WALK_UP_PAR, answer, writes

# Where a number or a date is for the browser, and a decimal comma or a month's name would break it.
FOR_PROGRAMS = re.compile(
    r"\s(?:[xy][12]?|[cdr][xy]|r|d|width|height|points|viewBox|transform|offset|opacity|font-size|stroke-\w+|min|max|"
    r'datetime|action|class|id|name)="[^"]*"'
)


def language_of(page):
    return page.having("lang", "html")[0]["lang"]


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("pl-PL,pl;q=0.9,en;q=0.8", "pl"),
        ("de-AT", "de"),
        ("es-419,es;q=0.9", "es"),
        ("fr-CH,fr;q=0.9,de;q=0.5", "de"),
        ("en-US,en;q=0.9,pl;q=0.8", "en-gb"),
        ("ja", "en-gb"),
        (";;q=", "en-gb"),
    ],
)
def test_the_browser_chooses(guest, asked, given):
    page = speaking(asked, guest).open("/grid")
    assert language_of(page) == page.headers["content-language"] == given
    assert "Accept-Language" in page.headers["vary"]


def test_the_switch_overrides_it_keeps_the_game_and_stores_nothing(guest):
    here = speaking("de", guest).play(WALK_UP, 0, 2).url
    with CaptureQueriesContext(connection) as queries:
        from_the_game = {"Sec-Fetch-Site": "same-origin", "Referer": f"http://testserver{here}"}
        page = guest.open(guest.send("POST", "/language", {"language": "pl"}, from_the_game).headers["location"])
    assert (language_of(page), page.presses, writes(queries)) == ("pl", 2, [])
    assert "Cofnij" in page


def test_the_switch_is_not_offered_where_it_would_lose_what_is_shown_once(guest):
    def has_switch(page):
        return any(form["action"] == "/language" for form in page.having("action", "form"))

    code = guest.sign_up("Tess")
    league = guest.submit("/leagues", name="Owls")
    cards = guest.submit(f"{league.url}/pupils", names="Li Wen")
    assert "recovery code" in code
    assert cards.having("data-card")
    assert [has_switch(page) for page in (code, league, cards)] == [False, True, False]


def test_another_site_cannot_work_the_switch(guest):
    assert guest.send("POST", "/language", {"language": "pl"}, {"Sec-Fetch-Site": "cross-site"}).status == 403
    assert language_of(guest.open("/")) == "en-gb"


def test_what_reads_no_cookie_goes_by_the_browser_alone(guest):
    speaking("de", guest).post("/language", language="pl")
    for path in (f"{WALK_UP}/embed", "/manifest.json", "/previews/home.png"):
        assert guest.open(path).headers["content-language"] == "de"


def test_the_admin_stays_in_english(curator):
    assert "Log out" in speaking("pl", curator).open("/admin/")


@pytest.mark.parametrize(
    ("language", "words"), [("de", "10. Juni 2026"), ("es", "10 de junio de 2026"), ("pl", "10 czerwca 2026")]
)
def test_a_date_is_written_as_the_language_writes_it(guest, language, words):
    assert words in speaking(language, guest).open(f"/leaderboard/towers/{TODAY}")


def test_no_language_changes_what_programs_read(ada):
    ada.play(WALK_UP, *WALK_UP_PAR)
    ada.play(DAILY, *answer(DAILY))
    paths = ["/me.json", f"/leaderboard/towers/{TODAY}.json", "/album/owl.txt", "/sitemap.xml", "/robots.txt"]
    english = [ada.open(path).body for path in paths]
    assert [speaking("pl", ada).open(path).body for path in paths] == english


def test_no_language_changes_a_picture_or_a_form(ada):
    ada.play(DAILY, *answer(DAILY))
    paths = ["/", "/today", "/me", "/towers", "/campaign/city", "/towers/archive", "/how-it-works", "/workshop"]
    paths += ["/leaderboard", f"/leaderboard/towers/{TODAY}", "/album/owl/2", "/packs", "/lanterns", "/teachers"]
    paths += [WALK_UP, "/lanterns/row-2-0/3", "/grid/5-easy-1", "/logic/plus-2-1"]
    paths += [f"/solver/{name}" for name in ("circle?board=10110", "cubes?board=12301", "hexagon", "levers", "lines")]

    def markup(language):
        pages = {path: re.sub(r"\?r=[\w-]+", "", speaking(language, ada).open(path).text) for path in paths}
        return {path: sorted(FOR_PROGRAMS.findall(text)) for path, text in pages.items()}

    english, german = markup("en"), markup("de")
    assert [(path, set(english[path]) ^ set(german[path])) for path in paths if english[path] != german[path]] == []


@pytest.mark.parametrize(("language", "place"), [("pl", "Warszawa"), ("de", "Warschau"), ("es", "Varsovia")])
def test_a_time_zone_goes_by_the_readers_name_for_its_place(language, place):
    with translation.override(language):
        assert place in zone_name(ZoneInfo("Europe/Warsaw"))


@pytest.mark.parametrize(("language", "large"), [("en-gb", "12,345"), ("de", "12.345"), ("pl", "12\u00a0345")])
def test_a_number_is_grouped_as_the_language_groups_it(language, large):
    with translation.override(language):
        assert [thousands(999), thousands(12345)] == ["999", large]
