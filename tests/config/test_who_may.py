"""Who can see and change what in a class, for every route that has to do with one."""

from datetime import timedelta
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from django.contrib import admin
from django.db import connection, transaction
from django.urls import reverse

from core.accounts.cards import hash_card
from core.accounts.models import User
from leagues.models import League
from leagues.pupils import card_stamp
from tests.config.routes import patterns
from tests.factories import (
    AssignmentFactory,
    EntryFactory,
    LeagueFactory,
    MembershipFactory,
    TowerResultFactory,
    WinFactory,
)
from tests.playing import TODAY
from towers.models import TowerResult

PATTERNS = dict(patterns())
CODE = "2222-2222-2222"
# Only CHANGES may touch a row. ONWARD is any redirect but the one to sign in.
PAGE, CHANGES, ONWARD, SIGN_IN = "a page", "changes rows", "sent onward", "sent to sign in"


class Who(NamedTuple):
    guest: object
    outsider: object  # who owns another class
    their_pupil: object  # with a card, in that other class
    member: object  # with an ordinary account
    pupil: object  # with a card that the owner made
    colleague: object  # the second teacher
    owner: object


def everybody(answer):
    return Who(*[answer] * 7)


def the_class(answer):
    return Who(SIGN_IN, 404, 404, answer, answer, answer, answer)


def teachers(answer):
    return Who(SIGN_IN, 404, 404, 404, 404, answer, answer)


def the_owner(answer):
    return Who(SIGN_IN, 404, 404, 404, 404, 404, answer)


NOBODY = everybody(405)
# The route: what a GET gets, and what a POST of a valid form gets.
RULES = {
    "accounts:card": (everybody(PAGE), everybody(CHANGES)),
    "assignments:begin": (everybody(ONWARD), NOBODY),
    "leagues:index": (
        Who(PAGE, PAGE, ONWARD, PAGE, ONWARD, PAGE, PAGE),
        Who(SIGN_IN, CHANGES, ONWARD, CHANGES, ONWARD, CHANGES, CHANGES),
    ),
    "leagues:new_class": (
        Who(SIGN_IN, PAGE, 403, PAGE, 403, PAGE, PAGE),
        Who(SIGN_IN, CHANGES, 403, CHANGES, 403, CHANGES, CHANGES),
    ),
    "leagues:join": (
        Who(PAGE, PAGE, 403, ONWARD, ONWARD, ONWARD, ONWARD),
        Who(PAGE, CHANGES, 403, ONWARD, ONWARD, ONWARD, ONWARD),
    ),
    # What the whole class sees
    "leagues:detail": (the_class(PAGE), NOBODY),
    "leagues:week": (the_class(PAGE), NOBODY),
    "leagues:today": (the_class(PAGE), NOBODY),
    "leagues:race": (the_class(PAGE), NOBODY),
    "leagues:stars": (the_class(PAGE), NOBODY),
    "leagues:winners": (the_class(PAGE), NOBODY),
    "assignments:index": (the_class(PAGE), teachers(CHANGES)),
    "assignments:table": (the_class(PAGE), NOBODY),
    "assignments:worksheet": (the_class(PAGE), NOBODY),
    "leagues:leave": (the_class(PAGE)._replace(pupil=403), the_class(CHANGES)._replace(pupil=403)),
    # The lesson
    "assignments:live": (teachers(PAGE), NOBODY),
    "assignments:answers": (teachers(PAGE), NOBODY),
    "assignments:spreadsheet": (teachers(PAGE), NOBODY),
    "assignments:gradebook_csv": (teachers(PAGE), NOBODY),
    "assignments:gradebook_xlsx": (teachers(PAGE), NOBODY),
    "assignments:change": (teachers(PAGE), teachers(CHANGES)),
    "assignments:extensions": (teachers(PAGE), teachers(CHANGES)),
    "assignments:delete": (teachers(PAGE), teachers(CHANGES)),
    "assignments:time_zone": (teachers(PAGE), teachers(CHANGES)),
    # The pupils. Only the teacher who made an account can enter it or give it away.
    "leagues:pupils": (teachers(PAGE), teachers(CHANGES)),
    "leagues:pupil": (teachers(PAGE), teachers(CHANGES)),
    "leagues:labels": (teachers(PAGE), teachers(CHANGES)),
    "leagues:remove_member": (teachers(PAGE), teachers(CHANGES)),
    "leagues:delete_pupils": (teachers(PAGE), teachers(CHANGES)),
    "pages:pupils_json": (teachers(PAGE), NOBODY),
    "leagues:cards": (teachers(PAGE), teachers(CHANGES)._replace(colleague=409)),
    "leagues:keep_pupil": (NOBODY, the_owner(CHANGES)),
    # The class itself
    "leagues:manage": (teachers(PAGE), teachers(CHANGES)),
    "leagues:language": (NOBODY, teachers(CHANGES)),
    "leagues:races": (NOBODY, teachers(CHANGES)),
    "leagues:renew_invite": (NOBODY, teachers(CHANGES)),
    "leagues:teachers": (NOBODY, the_owner(CHANGES)),
    "leagues:teacher_invite": (NOBODY, the_owner(CHANGES)),
    "leagues:hand_over": (NOBODY, the_owner(CHANGES)),
}
REAL_NAMES = {"their_pupil": "Quennell", "pupil": "Zabrowski", "classmate": "Yamagishi", "label": "Xanthopoulos"}
# An ordinary member's label is the teachers' note, so its bearer does not see it.
MAY_READ = {
    "guest": set(),
    "outsider": {"Quennell"},
    "their_pupil": {"Quennell"},
    "member": set(),
    "pupil": {"Zabrowski"},
    "colleague": {"Zabrowski", "Yamagishi", "Xanthopoulos"},
    "owner": {"Zabrowski", "Yamagishi", "Xanthopoulos"},
}


@pytest.fixture
def school(ada, new_player, fill):
    """Ada's class, whose race tables are on and whose members have all played, and another beside it."""
    league = League.objects.get()
    browsers = {who: new_player(who) for who in (*Who._fields[1:-1], "classmate")}
    browsers |= {"guest": new_player(), "owner": ada}
    users = {who: browser.user for who, browser in browsers.items() if who != "guest"}
    AssignmentFactory(league=LeagueFactory(owner=users["outsider"], members=[users["their_pupil"]]))
    MembershipFactory(league=league, user=users["colleague"], teaches=True)
    member = MembershipFactory(league=league, user=users["member"], label=REAL_NAMES["label"])
    league.members.add(users["pupil"], users["classmate"])
    for who, maker in (("pupil", "owner"), ("classmate", "colleague"), ("their_pupil", "outsider")):
        user = users[who]
        user.pupil_name, user.made_by = REAL_NAMES[who], users[maker]
        user.card = hash_card(CODE) if who == "classmate" else who
        user.save()
        user.player.private = True
        user.player.save()
        browsers[who].client.force_login(user)
    for who in ("member", "pupil", "classmate"):
        TowerResultFactory(player=users[who].player, presses=7777)
        EntryFactory(player=users[who].player)
        WinFactory(league=league, user=users[who])
    for browser in browsers.values():
        browser.open("/privacy")
        browser.cookies["csrftoken"] = "t" * 32
    return SimpleNamespace(league=league, browsers=browsers, pupil=users["pupil"], member=member, fill=fill)


def valid_form(name, who, school):
    later, pupil = TODAY + timedelta(days=3), school.pupil
    forms = {
        "accounts:card": {"code": CODE},
        "leagues:leave": {"as": "owner" if who == "owner" else "member", "fingerprint": school.league.fingerprint()},
        "assignments:extensions": {"member": school.member.pk, "due": later},
        "leagues:labels": {f"label-{school.member.user_id}": "Another"},
        "leagues:remove_member": {"member": f"id:{pupil.pk}", "card": "1"},
        "leagues:delete_pupils": {"pupils": pupil.pk},
        "leagues:cards": {"card": card_stamp(pupil)},
        "leagues:language": {"language": "de"},
        "leagues:races": {"on": "0"},
        "leagues:teachers": {"member": "member", "on": "1"},
        "leagues:hand_over": {"member": "colleague"},
    }
    usual = {"name": "Larks", "names": "Wen Li", "zone": "Asia/Tokyo", "on": "1"}
    usual |= {"what": "grid:3-easy", "title": "Later", "due": later}
    return forms.get(name, usual) | {"csrfmiddlewaretoken": "t" * 32}


def address(name, school):
    path = school.fill(PATTERNS[name], pupil=school.pupil.pk)
    return f"{path}?member=id:{school.pupil.pk}" if name == "leagues:remove_member" else path


def every_row():
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names(cursor)
        rows = []
        for table in tables:
            cursor.execute(f"SELECT * FROM {table} ORDER BY 1")
            rows.append(cursor.fetchall())
        return rows


def outcome(browser, method, path, form, before):
    """What one request does, which is then undone."""
    cookies = {name: cookie.value for name, cookie in browser.cookies.items()}
    with transaction.atomic():
        page = browser.send(method, path, form)
        has_changed = every_row() != before
        transaction.set_rollback(True)
    browser.cookies.clear()
    browser.cookies.load(cookies)
    if has_changed:
        return CHANGES if page.status < 400 else f"{page.status}, and yet it {CHANGES}"
    if page.status == 302:
        return SIGN_IN if page.headers["location"].startswith("/account/login?") else ONWARD
    return PAGE if page.status == 200 else page.status


def test_every_route_of_a_class_has_a_rule():
    routes = {name for name, pattern in PATTERNS.items() if pattern.startswith(("/leagues", "/card", "/begin"))}
    assert routes == set(RULES)


@pytest.mark.parametrize("name", RULES)
def test_each_person_gets_what_the_rule_says(school, name):
    path, before = address(name, school), every_row()
    for method, rule in zip(("GET", "POST"), RULES[name], strict=True):
        got = {
            who: outcome(school.browsers[who], method, path, valid_form(name, who, school), before)
            for who in Who._fields
        }
        assert got == rule._asdict(), method


def names_in(page):
    return {name for name in REAL_NAMES.values() if name in page.text + page.url + str(page.headers)}


@pytest.mark.parametrize("who", Who._fields)
def test_a_real_name_reaches_only_its_teachers_and_its_bearer_on_any_route(school, who):
    paths = [address(name, school) for name in PATTERNS]
    paths += [f"/player/{name}" for name in ("pupil", "classmate", "their_pupil", "member")]
    pages = [school.browsers[who].send("GET", path) for path in paths]
    assert {page.url: names for page in pages if (names := names_in(page) - MAY_READ[who])} == {}
    if who != "outsider":  # whose own class these addresses do not lead to
        assert set().union(*map(names_in, pages)) == MAY_READ[who]


@pytest.mark.parametrize("who", ["member", "pupil"])
def test_without_races_a_pupil_sees_nothing_of_a_classmate(school, who):
    League.objects.update(races=False)
    User.objects.filter(username="classmate").update(username="unmistakable")
    TowerResult.objects.filter(player__user__username=who).update(presses=5)
    for name in (*RULES, "pages:home", "pages:today", "pages:me", "pages:me_json", "pages:leaderboard"):
        page = school.browsers[who].open(address(name, school))
        assert not any(word in page for word in ("unmistakable", "7777", "7,777")), name


def test_the_admin_shows_no_real_name(school, guest):
    guest.client.force_login(User.objects.create_superuser("boss"))
    rows = [school.league, school.league.owner, school.pupil, school.pupil.player]
    paths = [
        reverse(f"admin:{each._meta.app_label}_{each._meta.model_name}_changelist") for each in admin.site._registry
    ]
    paths += [
        reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{page}", args=[row.pk])
        for row in rows
        for page in ("change", "delete", "history")
    ]
    assert {path for path in paths if names_in(guest.open(path))} == set()
