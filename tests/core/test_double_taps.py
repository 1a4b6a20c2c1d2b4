"""Every form, sent twice in turn. What is stored and what is then shown must be as for one tap."""

import copy
import threading

import pytest
from django.core import mail
from django.db import connection
from django.utils import timezone

from harness.players import PASSWORD
from tests.config.routes import ROUTES
from tests.double_taps import FORMS, NEW, Person, code_on, once, outcome
from tests.playing import WALK_UP, LocalPlayer
from tests.sampling import sampled

ACCOUNT_FORMS = [name for name in FORMS if name.startswith("accounts:") and name != "accounts:change_password"]
OTHER_FORMS = [name for name in FORMS if not name.startswith("accounts:")]


class LocalSite:
    player_at = LocalPlayer

    def __init__(self):
        self.tables = connection.introspection.table_names()

    def sql(self, query):
        with connection.cursor() as cursor:
            cursor.execute(query)
            return cursor.fetchall() if cursor.description else None

    def mail(self):
        for thread in threading.enumerate():
            if thread.name == "mail":
                thread.join()
        return "".join(f"To: {letter.to[0]}\n{letter.body}" for letter in mail.outbox)


@pytest.fixture
def site(db, clock, settings):
    settings.SENDS_MAIL = True
    return LocalSite()


def before_the_answer(browser, form):
    """The browser drops the first answer, with its cookies."""
    cookies = copy.deepcopy(browser.cookies)
    once(browser, form)
    browser.client.cookies = cookies
    return once(browser, form)


def while_the_next_page_loads(browser, form):
    """On a slow link the old page stays up, and can be tapped, after the browser has followed the first answer."""
    browser.post(form.url, **form.fields)
    return once(browser, form)


def test_every_route_that_takes_a_post_is_tapped():
    posted = {name for name, answers in ROUTES.items() if answers.owner_post != 405}
    assert posted == {name for name in FORMS if not name.startswith("admin ")}


@pytest.mark.parametrize("name", sampled(*ACCOUNT_FORMS, *OTHER_FORMS, quick=len(ACCOUNT_FORMS)))
def test_a_second_tap_does_no_harm_and_tells_no_lie(site, name):
    single = outcome(site, name, once)
    for tap in (before_the_answer, while_the_next_page_loads):
        double = outcome(site, name, tap)
        if name == "admin action":
            double["says"] = single["says"]  # a list action rightly says that it found nothing more to do
        assert double == single, tap.__name__


def test_a_second_tap_on_a_new_password_is_not_called_a_wrong_one(site):
    name = "accounts:change_password"
    assert outcome(site, name, while_the_next_page_loads) == outcome(site, name, once)


def test_a_browser_that_dropped_its_new_session_is_told_to_use_the_new_password(site):
    me = Person(site)
    answer = before_the_answer(me.browser, FORMS["accounts:change_password"](me))
    page = me.browser.open(answer.headers["location"])
    assert "try your new password first" in page
    assert me.browser.submit(page.url, username=me.name, password=NEW["new_password1"]).url == "/account"


@pytest.mark.parametrize("name", ["accounts:signup", "accounts:login", "accounts:recover"])
def test_a_second_tap_loses_none_of_a_guests_progress(site, name):
    me = Person(site)
    form = FORMS[name](me)
    me.browser.win(WALK_UP)
    before_the_answer(me.browser, form)
    assert (me.browser.data()["name"], list(me.browser.results())) == (me.name, ["walk-up"])


@pytest.mark.parametrize("name", ["accounts:logout", "accounts:delete"])
def test_a_second_tap_on_leaving_still_clears_the_browsers_storage(site, name):
    me = Person(site)
    before_the_answer(me.browser, FORMS[name](me))
    assert me.browser.open("/").headers["clear-site-data"] == '"cache", "storage"'


def test_a_copy_of_a_recovery_opens_nothing_once_the_password_has_changed(site):
    me = Person(site)
    form = FORMS["accounts:recover"](me)
    thief = Person(site).browser
    thief.client.cookies = copy.deepcopy(me.browser.cookies)
    once(me.browser, form)
    again = dict.fromkeys(NEW, PASSWORD)
    me.browser.submit("/account/password", old_password=NEW["new_password1"], **again)
    assert "do not match" in once(thief, form)


def test_a_script_that_sends_no_id_gets_a_new_code_every_time(ada):
    form = {"csrfmiddlewaretoken": ada.open("/account/code").hidden_fields["csrfmiddlewaretoken"], "password": PASSWORD}
    assert len({code_on(ada.post("/account/code", **form)) for _ in range(2)}) == 2


def test_a_copy_of_a_reset_shows_no_code_once_the_password_has_changed(site):
    me = Person(site)
    form = FORMS["accounts:password_reset_confirm"](me)
    next_person = Person(site).browser
    next_person.client.cookies = copy.deepcopy(me.browser.cookies)
    code = code_on(me.browser.open(once(me.browser, form).headers["location"]))
    me.browser.submit("/account/login", username=me.name, password=NEW["new_password1"])
    me.browser.submit("/account/password", old_password=NEW["new_password1"], **dict.fromkeys(NEW, PASSWORD))
    assert code not in next_person.post(form.url, **form.fields)


@pytest.mark.parametrize(("seconds", "is_a_copy"), [(2, True), (600, False)])
def test_a_form_for_a_new_code_is_a_copy_only_for_some_minutes(site, clock, seconds, is_a_copy):
    me = Person(site)
    form = FORMS["accounts:recovery_code"](me)
    clock.move_to(timezone.now().replace(minute=59, second=59))
    first = code_on(me.browser.post(form.url, **form.fields))
    clock.shift(seconds)
    assert (code_on(me.browser.post(form.url, **form.fields)) == first) == is_a_copy
