"""The whole URL table, as a card account meets it."""

from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import resolve

from albums.models import Report, SavedAlbum
from core.accounts.models import User
from leagues.models import League
from tests.config.routes import ROUTES
from tests.config.test_every_address import (
    PATTERNS,
    stored,
)
from tests.factories import SQUARE
from tests.pupils import enrol
from towers.packs.models import Pack

# What a pupil may send. A name without a namespace is that route in every game.
OPEN = {
    *("hint", "solution", "restart", "compare", "start", "lanterns:layout", "instant", "set_language"),
    *("towers:workshop", "towers:solver", "towers:solver_preset"),  # they store nothing
    *(f"accounts:{name}" for name in ("card", "not_you", "logout", "login", "signup", "recover")),
    *("accounts:password_reset", "accounts:password_reset_confirm"),  # a card account has no address or password
}
REFUSED = {
    *("album_keep", "albums:new", "albums:report", "packs:index", "packs:import", "packs:copy", "packs:report"),
    *(f"accounts:{name}" for name in ("settings", "change_name", "change_email", "send_confirmation", "confirm_email")),
    *("accounts:change_password", "accounts:recovery_code", "accounts:delete"),
    "accounts:keep",  # until the teacher allows it
}
FOR_OWNERS = {
    *("albums:delete", "albums:keep_ovals"),
    *(
        f"packs:{name}"
        for name in ("edit", "offer", "delete", "add_tower", "change_tower", "move_tower", "remove_tower")
    ),
}
POSTS = [name for name, answers in ROUTES.items() if answers.owner_post != 405]


def is_among(name, names):
    return name in names or name.rpartition(":")[2] in names


@pytest.fixture
def pupil(guest, fill):
    league = League.objects.get()
    enrol(league, "Classmate")
    guest.submit("/card", code=enrol(league, "Zoë Quill").code)
    return guest


def test_every_post_is_decided_for_a_card_account():
    """A pupil may send nothing to a league, which the next test holds each new route to."""
    others = [name for name in POSTS if not name.startswith(("leagues:", "assignments:"))]
    assert [name for name in others if not is_among(name, OPEN | REFUSED | FOR_OWNERS)] == []


def test_a_pupil_publishes_and_changes_nothing(pupil, fill):
    def everything():
        accounts = User.objects.order_by("pk").values("username", "email", "password", "card", "player__private")
        return stored(), list(accounts), [model.objects.count() for model in (SavedAlbum, Report, Pack)]

    pupil.cookies["csrftoken"] = token = "t" * 32
    form = {"csrfmiddlewaretoken": token, "commands": SQUARE, "initial-private": "True", "reason": "Hello"}
    form |= dict.fromkeys(["title", "name", "names", "username"], "Mine")
    before = everything()
    for name in (name for name in POSTS if not is_among(name, OPEN)):
        page = pupil.send("POST", fill(PATTERNS[name]), form)
        if is_among(name, REFUSED):
            assert page.status == 403, name
            assert "card" in page or "teacher" in page, name
        elif name not in ("leagues:index", "leagues:join"):  # which lead to the class
            assert page.status in (403, 404), name
        assert everything() == before, name


def test_every_page_names_the_pupil_and_no_other_and_offers_nothing_that_is_refused(pupil, fill):
    links = {}
    for name, pattern in PATTERNS.items():
        page = pupil.open(fill(pattern))
        assert "Classmate" not in page.text, name
        if '<header class="top"' not in page.text or name.endswith(":offline"):  # a copy to keep is nameless
            continue
        assert "Zoë Quill Not you?" in page, name
        if page.status != 200:
            continue
        for form in page.having("method", "form"):
            target = resolve(urlsplit(urljoin(page.url, form.get("action", ""))).path).view_name
            assert form["method"] == "get" or is_among(target, OPEN), (name, target)
        for link in page.having("href", "a"):
            url = urljoin(page.url, link["href"])
            if url.startswith("/"):
                links.setdefault(resolve(urlsplit(url).path).view_name, (url, name))
    assert [link for link in links.values() if pupil.open(link[0]).status != 200] == []
