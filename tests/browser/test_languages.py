"""A lesson in Polish on a renamed site, and every language on a phone."""

import re
import tomllib
from pathlib import Path

import django
import polib
import pytest
from playwright.sync_api import expect

from core import clock, gf2
from harness.chromium import PHONE
from harness.site import ROOT, Site
from tests.browser.driving import expect_game, new_account, press, settled
from tests.browser.test_every_page import crawl
from tests.browser.test_layout import FAULTS
from tests.languages.pseudo import texts_in
from tests.playing import NOON, answer
from towers.models import tower_from_text

pytestmark = pytest.mark.operations
SITE, SCHOOL, CLASS, PUPIL = "Świetlik", "Szkoła Podstawowa nr 5", "Klasa piąta", "Michał Nowak"
# None of these is a Polish word, and hardly any English sentence does without them all.
ENGLISH = {"the", "and", "you", "your", "is", "of", "press", "presses", "hint", "window", "lit", "next", "par", "undo"}
BELOW_THE_SCREEN = """() => Math.floor(
  [...document.querySelectorAll('.controls > *')].at(-1).getBoundingClientRect().bottom + scrollY - innerHeight)"""


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


def answer_to(path):
    """A lesson's comes from its file, because a browser test cannot ask the database."""
    school = tomllib.loads((ROOT / "towers/campaigns/school.toml").read_text("utf-8"))
    plans = {f"/tower/{tower['slug']}": tower["plan"] for tower in school["towers"]}
    return list(gf2.bits(tower_from_text(plans[path]).remaining(0))) if path in plans else answer(path)


def set_first_steps(teacher, league, due):
    teacher.submit(f"{league}/assignments", what="lesson:first-steps", due=due)


@pytest.fixture
def polish():
    """Every word of the site's Polish catalog and of Django's, which has the months."""
    files = [folder / "locale/pl/LC_MESSAGES/django.mo" for folder in (ROOT, Path(django.__file__).parent / "conf")]
    entries = [entry for file in files for entry in polib.mofile(str(file))]
    forms = [form for entry in entries for form in (entry.msgstr, *entry.msgstr_plural.values())]
    return words_in(re.sub(r"%\(\w+\)\w|<[^>]*>|\{\w*\}", " ", " ".join(forms))) - ENGLISH


def test_a_pupil_with_a_polish_browser_does_a_lesson_without_an_english_word(browse, template, tmp_path, polish):
    with Site(tmp_path, SITE_NAME=SITE, OPERATOR_NAME=SCHOOL).copy_data_from(template).start(workers=1) as site:
        teacher = site.player()  # whose own browser is in English
        teacher.sign_up("Nauczycielka")
        league = teacher.submit("/leagues", name=CLASS).url
        (card,) = teacher.submit(f"{league}/pupils", names=PUPIL).having("data-card")
        set_first_steps(teacher, league, clock.today() + 7 * clock.DAY)

        page, met = browse(scripts=True, viewport=PHONE, base_url=site.root, locale="pl-PL"), set()

        def read():
            assert SITE in page.title()
            assert "Lamplighter" not in page.content()
            met.update(words_in(" ".join(texts_in(page.content()))))

        page.goto("/card")
        read()
        page.locator("[name=code]").fill(card["data-card"])
        with page.expect_navigation():
            page.keyboard.press("Enter")
        page.get_by_role("button", name="Podpowiedź").click()
        expect(page.locator("[data-hint]")).to_have_count(1)
        towers = 0
        while "/tower/" in page.url:
            read()
            for number in answer_to(page.locator("#run").get_attribute("data-path")):
                press(page, number)
                read()
            expect_game(page, state="won")
            settled(page)
            read()
            towers += 1
            with page.expect_navigation():
                page.locator(".note .primary").click()
        read()
        assert towers == 15
        assert teacher.open(f"{league}/gradebook.csv").text.count("on time") > 1
    assert len(met) > 200
    assert met - polish - words_in(f"{SITE} {SCHOOL} {CLASS} {PUPIL} Nauczycielka UTC") == set()


def misfits(page):
    scrolls = page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
    found = ["scrolls sideways"] if scrolls else []
    if page.locator("[data-game]").count():
        found += page.evaluate(FAULTS)
        if page.evaluate("document.querySelector('.top')?.offsetHeight > 48"):
            found.append("the bar takes two lines")
        if (below := page.evaluate(BELOW_THE_SCREEN)) > 0:
            found.append(f"the buttons end {below} px below the screen")
    return [f"{page.url}: {fault}" for fault in found]


@pytest.fixture
def site(tmp_path, template):
    """On one day for ever, because the words round a daily depend on its wiring and on the date."""
    (tmp_path / "clock").write_text(NOON.isoformat())
    settings = {"DJANGO_SETTINGS_MODULE": "tests.browser.travelling_settings", "CLOCK_FILE": str(tmp_path / "clock")}
    with Site(tmp_path / "site", **settings).copy_data_from(template).start(workers=1) as site:
        yield site


@pytest.mark.parametrize("language", ["de", "es", "pl"])
def test_a_language_fits_a_phone(browse, site, language):
    page = browse(scripts=True, viewport=PHONE, base_url=site.root, locale=language)
    found, pages = crawl(page, site.root, ["/", "/campaign/city"], r"/(?!tower/random|grid/new|.*/album/)", misfits)
    for path in ("/tower/school-shape-1", "/logic/plus-2-1", "/grid/7-easy-1", "/lanterns/row-4-0"):
        page.goto(path)
        page.locator('[data-help="hint"] button').click()
        expect_game(page, hints=1)
        found += misfits(page)
        press(page, *answer_to(path))
        expect_game(page, state="won")
        found += misfits(page)
    for game in ("tower", "logic", "lanterns"):
        page.goto(f"/{game}/daily")
        cells = answer(page.url)
        with page.expect_navigation():
            page.locator('form[action$="/start"] button').click()
        press(page, *cells)
        expect_game(page, state="won")
        found += misfits(page)

    teacher = new_account(page, site, f"Teacher_{language}")
    league = teacher.submit("/leagues", name="Class").url
    teacher.submit(f"{league}/pupils", names="Li Wen")
    set_first_steps(teacher, league, NOON.date() + 7 * clock.DAY)
    more, own_pages = crawl(page, site.root, ["/me"], r"/(account|leagues)(?!/logout)", check=misfits)
    assert not found + more, "\n".join(found + more)
    assert len(pages) > 50
    assert len(own_pages) > 15
