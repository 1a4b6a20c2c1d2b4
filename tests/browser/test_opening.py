"""What opening a page asks of the network. benchmarks/opening.py times it."""

from urllib.parse import urlsplit

import pytest

from harness.chromium import PHONE

MAIN_PAGES = (
    "/ /today /tower/daily /tower/five-by-five /logic/plus-2-1 /grid/5-easy-1 /lanterns/row-4-0 /solver /workshop "
    "/towers /leaderboard /towers/archive /albums/new"
)


@pytest.mark.parametrize("path", MAIN_PAGES.split())
def test_a_page_needs_six_files_at_most_and_names_all_but_its_backgrounds_itself(browse, path):
    page, requests = browse(scripts=True, viewport=PHONE, service_workers="block"), []
    page.on("response", lambda response: response.ok and requests.append(response.request))
    markup = page.goto(path).text()
    # A headless browser fetches no manifest, and a phone does.
    manifest = page.locator('link[rel="manifest"]').get_attribute("href")
    assert len({manifest, *(urlsplit(request.url).path for request in requests)}) <= 6
    blocking = [urlsplit(each.url).path for each in requests if each.resource_type in ("stylesheet", "script")]
    assert blocking
    assert [file for file in blocking if file not in markup] == []


def test_a_second_visit_may_take_all_but_the_page_from_the_cache(browse):
    page, responses = browse(scripts=True, service_workers="block"), []
    page.on("response", lambda response: responses.append(response))
    page.goto("/tower/five-by-five")
    assert ["immutable" in each.headers["cache-control"] for each in responses].count(False) == 1
