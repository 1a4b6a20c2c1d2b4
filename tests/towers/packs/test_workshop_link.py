"""A pack's "Design a tower" link leads to a workshop that remembers the pack."""

from urllib.parse import urlencode

import pytest

from tests.factories import PackFactory


def link(page, *parts):
    return next(each["href"] for each in page.having("href", "a") if all(part in each["href"] for part in parts))


def add_buttons(page):
    return [(button["formaction"], button.get("class")) for button in page.having("formaction")]


def test_the_pack_that_a_tower_was_begun_from_is_offered_first(ada, url):
    newer = PackFactory(author=ada.user).get_absolute_url()
    workshop = ada.open(link(ada.open(url), "/workshop?"))
    cleared = ada.open(link(workshop, "brush=press"))
    pressed = ada.open(link(cleared, "paint=0-0"))
    assert add_buttons(pressed) == [(f"{url}/add", "primary"), (f"{newer}/add", None)]


@pytest.mark.parametrize("given", ["0" * 20, "<b>", ""])
def test_an_unknown_pack_in_the_address_changes_nothing(ada, url, given):
    assert add_buttons(ada.open(f"/workshop?pack={given}")) == [(f"{url}/add", None)]


def test_somebody_elses_pack_is_not_offered(ada, url):
    assert add_buttons(ada.open(f"/workshop?pack={PackFactory().id}")) == [(f"{url}/add", None)]


def test_the_pack_is_remembered_through_a_paste_a_repair_and_a_new_size(ada, pack, url):
    start = ada.open(f"/workshop?pack={pack.id}")
    paste = next(form["action"] for form in start.having("action", "form") if "?board=" in form["action"])
    unsolvable = ada.post(paste, text="o.")
    repaired = ada.open("/workshop" + next(a["href"] for a in unsolvable.having("href") if a["href"][0] == "?"))
    size = {"rows": 3, "columns": 3, "wiring": "ring", "goal": "dark"}
    resized = ada.open("/workshop?" + urlencode({"pack": repaired.hidden_fields["pack"], **size}))
    assert ada.open(link(resized, "/workshop?pack=")).hidden_fields["pack"] == pack.id
