"""Every form, the steps that lead to it, and what sending it leaves behind.

A `site` here makes players, runs SQL, and gives its tables' names and the text of its mails.
"""

import re
from itertools import count
from typing import NamedTuple
from urllib.parse import urljoin

from core import clock
from harness.players import PASSWORD
from harness.site import wait_until
from tests.factories import SMALL_TOWER_PAR, SQUARE
from tests.playing import answer

NEW = {"new_password1": "another lamp post", "new_password2": "another lamp post"}
# A second tap may leave a row more or less in these, which nobody can see.
BOOKKEEPING = {
    "accounts_user_sessions",
    "core_mark",
    "daily_tally",
    "django_session",
    "guards_counter",
    "submissions_submission",
}
MAIL_FORMS = ("accounts:password_reset", "accounts:change_email", "accounts:send_confirmation")
CAMPAIGN_FILE = b'format = 1\ntitle = "Docks"\n[[towers]]\nplan = "."\n'
NUMBERS = count(1000)


class Form(NamedTuple):
    url: str
    fields: dict


class Person:
    """A new browser, and the steps that bring it to each form."""

    def __init__(self, site):
        number = next(NUMBERS)
        self.site, self.name, self.email = site, f"p{number}", f"p{number}@example.org"
        self.browser = site.player_at(f"2001:db8:{number}::1")  # so that no limit is shared
        self.browser.open("/privacy")

    def form(self, url, form_at="", **fields):
        return Form(url, self.browser.open(form_at or url).hidden_fields | fields)

    def button(self, path, name):
        page = self.browser.open(path) if name == "start" else self.browser.play(path)
        return Form(page.action(name), {})

    def comparison(self, path):
        finish = self.browser.play(path, 1, 1, *answer(path)).url
        return Form(finish.replace("?", "/compare?"), {})

    def signed_up(self):
        self.code = code_on(self.browser.sign_up(self.name))
        return self

    def signed_out(self):
        self.signed_up().browser.submit("/account/logout")
        return self

    def given_a_card(self):
        teacher = Person(self.site)
        self.code = teacher.browser.submit(f"{teacher.league()}/pupils", names=self.name).having("data-card")[0][
            "data-card"
        ]
        return self

    def signed_in_by_card(self):
        self.browser.submit("/card", code=self.given_a_card().code)
        return self

    def superuser(self):
        self.signed_up()
        self.site.sql(f"UPDATE accounts_user SET is_staff = true, is_superuser = true WHERE username = '{self.name}'")
        return self

    def album(self):
        return self.browser.submit("/albums/new", commands=SQUARE).url

    def league(self):
        return self.signed_up().browser.submit("/leagues", name="Owls").url

    def invitation(self):
        return re.search(r"/leagues/join/\w+", self.browser.open(self.league()).text)[0]

    def pack(self):
        """With two towers."""
        pack = self.signed_up().browser.submit("/packs", title="Docks").url
        for board in ("..\n..", "."):
            self.browser.submit(f"{pack}/add", board=board)
        return pack

    def confirmation(self):
        self.signed_up().browser.submit("/account/email", email=self.email, password=PASSWORD)
        wait_until(self.mails)
        return self.form(self.mails()[0])

    def confirmed(self):
        once(self.browser, self.confirmation())
        return self

    def assignment(self):
        return self.browser.submit(f"{self.league()}/assignments", **assignment_fields()).url

    def mails(self, path="/account/"):
        links = re.findall(rf"To: {self.email}.*?(/account/\S+)", self.site.mail(), re.DOTALL)
        return [link for link in links if link.startswith(path)]

    def campaign(self):
        fields = {"title": "Docks", "slug": self.name, "_continue": "1"}
        return self.superuser().browser.submit("/admin/towers/campaign/add/", **fields).url


def code_on(page):
    return re.search(r'id="recovery-code">([^<]+)', page.text)[1]


def next_week():
    return clock.today() + 7 * clock.DAY


def assignment_fields():
    return {"what": "grid:3-easy", "due": next_week()}


def extension(me):
    assignment, pupil = me.assignment(), Person(me.site).signed_up()
    page = me.browser.open(assignment.partition("/assignments")[0] + "/manage")
    pupil.browser.submit(re.search(r"/leagues/join/\w+", page.text)[0])
    member = re.search(r"member=(\d+)", me.browser.open(assignment).text)[1]
    return me.form(f"{assignment}/extensions", member=member, due=next_week() + clock.DAY)


def recover(me):
    return me.signed_out().form("/account/recover", username=me.name, code=me.code, **NEW)


def keep_account(me):
    me.signed_in_by_card().site.sql(f"UPDATE accounts_user SET may_keep = true WHERE pupil_name = '{me.name}'")
    return me.form("/account/keep", username=me.name, password1=PASSWORD, password2=PASSWORD)


def follow_reset_link(me):
    me.confirmed().browser.submit("/account/logout")
    me.browser.submit("/account/reset", email=me.email)
    wait_until(lambda: me.mails("/account/reset/"))
    return me.form(me.browser.open(me.mails("/account/reset/")[0]).url, **NEW)


def send_confirmation(me):
    me.confirmation()
    return me.form("/account/email/send", "/account")


def keep_game(me, puzzle):
    return me.form(f"{puzzle}/0/album/keep", f"{puzzle}/0/album")


def manage(me, ending, **fields):
    league = me.league()
    return me.form(f"{league}/{ending}", f"{league}/manage", **fields)


def choose_member(me, ending, **fields):
    friend = Person(me.site).signed_up()
    league = friend.browser.submit(me.invitation()).url
    return me.form(f"{league}/{ending}", f"{league}/manage", member=friend.name, **fields)


def register(me):
    """Of a class with one pupil."""
    url = f"{me.league()}/pupils"
    me.browser.submit(url, names="Bo")
    return url


def on_pupil(me, ending="", **fields):
    page = re.search(r"/leagues/\w+/pupils/\d+", me.browser.open(register(me)).text)[0]
    return me.form(page + ending, page, **fields)


def replace_card(me):
    url = f"{register(me)}/cards"
    (box,) = (each for each in me.browser.open(url).having("name", "input") if each["name"] == "card")
    return me.form(url, card=box["value"])


def on_pack(me, ending, **fields):
    pack = me.pack()
    return me.form(f"{pack}/{ending}", pack, **fields)


def compare_in_pack(me):
    finish = me.browser.play(f"{me.pack()}-1", 0, 0, *SMALL_TOWER_PAR).url
    return Form(finish.replace("?", "/compare?"), {})


def keep_ovals(me):
    album = me.album()
    return me.form(f"{album}/ovals", f"{album}?ovals=corner", ovals="corner")


def dismiss_report(me):
    me.superuser().browser.submit("/album/owl/report", reason="Too pale")
    ((report,),) = me.site.sql("SELECT max(id) FROM albums_report")
    return me.form("/admin/albums/report/", action="dismiss", index="0", _selected_action=report)


FORMS = {
    "towers:hint": lambda me: me.button("/tower/walk-up", "hint"),
    "towers:restart": lambda me: me.button("/tower/walk-up", "restart"),
    "towers:start": lambda me: me.button("/tower/daily", "start"),
    "towers:compare": lambda me: me.comparison("/tower/random-1"),
    "towers:workshop": lambda me: me.form("/workshop", text="..\n.."),
    "towers:solver": lambda me: me.form("/solver", text="X-\n--"),
    "towers:solver_preset": lambda me: me.form("/solver/cubes", text="X-\n--"),
    "grid:hint": lambda me: me.button("/grid/3-easy-1", "hint"),
    "grid:restart": lambda me: me.button("/grid/3-easy-1", "restart"),
    "grid:solution": lambda me: me.button("/grid/3-easy-1", "solution"),
    "grid:compare": lambda me: me.comparison("/grid/3-easy-1"),
    "lanterns:compare": lambda me: me.comparison("/lanterns/row-0-0"),
    "instant": lambda me: me.form("/instant", "/tower/walk-up"),
    "set_language": lambda me: me.form("/language", "/me", language="en-gb"),
    "lanterns:hint": lambda me: me.button("/lanterns/row-0-0", "hint"),
    "lanterns:restart": lambda me: me.button("/lanterns/row-0-0", "restart"),
    "lanterns:solution": lambda me: me.button("/lanterns/row-0-0", "solution"),
    "lanterns:start": lambda me: me.button("/lanterns/daily", "start"),
    "lanterns:layout": lambda me: me.form("/lanterns/layout", "/lanterns/row-0-0", layout="columns"),
    "logic:hint": lambda me: me.button("/logic/plus-2-1", "hint"),
    "logic:restart": lambda me: me.button("/logic/plus-2-1", "restart"),
    "logic:start": lambda me: me.button("/logic/daily", "start"),
    "logic:compare": lambda me: me.comparison("/logic/plus-1-1"),
    "albums:new": lambda me: me.form("/albums/new", commands=SQUARE),
    "albums:report": lambda me: me.form(f"{me.album()}/report", reason="Too pale"),
    "albums:delete": lambda me: me.form(f"{me.album()}/delete"),
    "towers:album_keep": lambda me: keep_game(me, "/tower/walk-up"),
    "grid:album_keep": lambda me: keep_game(me, "/grid/3-easy-1"),
    "lanterns:album_keep": lambda me: keep_game(me, "/lanterns/row-0-0"),
    "logic:album_keep": lambda me: keep_game(me, "/logic/plus-2-1"),
    "pack_towers:album_keep": lambda me: keep_game(me, f"{me.pack()}-1"),
    "albums:keep_ovals": keep_ovals,
    "accounts:signup": lambda me: me.form("/account/signup", username=me.name, password1=PASSWORD, password2=PASSWORD),
    "accounts:login": lambda me: me.signed_out().form("/account/login", username=me.name, password=PASSWORD),
    "accounts:logout": lambda me: me.signed_up().form("/account/logout"),
    "accounts:card": lambda me: me.form("/card", code=me.given_a_card().code),
    "accounts:not_you": lambda me: me.signed_in_by_card().form("/account/not-you", "/me"),
    "accounts:keep": keep_account,
    "accounts:recover": recover,
    "accounts:password_reset": lambda me: me.confirmed().form("/account/reset", email=me.email),
    "accounts:password_reset_confirm": follow_reset_link,
    "accounts:settings": lambda me: me.signed_up().form("/account", private="on"),
    "accounts:recovery_code": lambda me: me.signed_up().form("/account/code", password=PASSWORD),
    "accounts:change_name": lambda me: me.signed_up().form("/account/name", username=f"{me.name}_"),
    "accounts:change_email": lambda me: me.signed_up().form("/account/email", email=me.email, password=PASSWORD),
    "accounts:send_confirmation": send_confirmation,
    "accounts:confirm_email": Person.confirmation,
    "accounts:change_password": lambda me: me.signed_up().form("/account/password", old_password=PASSWORD, **NEW),
    "accounts:delete": lambda me: me.signed_up().form("/account/delete", password=PASSWORD),
    "leagues:index": lambda me: me.signed_up().form("/leagues", name="Owls"),
    "leagues:join": lambda me: me.signed_up().form(Person(me.site).invitation()),
    "leagues:manage": lambda me: manage(me, "manage", name="Bats"),
    "leagues:leave": lambda me: me.form(f"{me.league()}/leave"),
    "leagues:renew_invite": lambda me: manage(me, "renew"),
    "leagues:remove_member": lambda me: choose_member(me, "remove"),
    "leagues:hand_over": lambda me: choose_member(me, "hand-over"),
    "leagues:teachers": lambda me: choose_member(me, "teachers", on="1"),
    "leagues:teacher_invite": lambda me: manage(me, "teachers/invite", on="1"),
    "leagues:new_class": lambda me: me.signed_up().form("/leagues/new-class", names="Bo\nBo"),
    "leagues:pupils": lambda me: me.form(register(me), names="Cy\nDi"),
    "leagues:cards": replace_card,
    "leagues:pupil": lambda me: on_pupil(me, name="Bob"),
    "leagues:keep_pupil": lambda me: on_pupil(me, "/keep", on="1"),
    "leagues:delete_pupils": lambda me: me.form(f"{register(me)}/delete"),
    "leagues:labels": lambda me: manage(me, "labels"),
    "leagues:language": lambda me: manage(me, "language", language="de"),
    "leagues:races": lambda me: manage(me, "races", on="0"),
    "assignments:index": lambda me: me.form(
        f"{me.league()}/assignments", what=["grid:3-easy", "lesson:squares"], due=next_week()
    ),
    "assignments:change": lambda me: me.form(f"{me.assignment()}/edit", title="Later", due=next_week()),
    "assignments:time_zone": lambda me: me.form(f"{me.league()}/time-zone", zone="Asia/Kolkata"),
    "assignments:extensions": extension,
    "assignments:delete": lambda me: me.form(f"{me.assignment()}/delete"),
    "packs:index": lambda me: me.signed_up().form("/packs", title="Docks"),
    "packs:import": lambda me: me.signed_up().form("/packs/import", file=CAMPAIGN_FILE),
    "packs:report": lambda me: me.form(f"{me.pack()}/report", reason="Too hard"),
    "packs:copy": lambda me: on_pack(me, "copy"),
    "packs:edit": lambda me: on_pack(me, "edit", title="Piers"),
    "packs:offer": lambda me: on_pack(me, "offer", offered="1"),
    "packs:delete": lambda me: on_pack(me, "delete"),
    "packs:add_tower": lambda me: on_pack(me, "add", board="..."),
    "packs:change_tower": lambda me: on_pack(me, "towers/1", board="...", name="Wider"),
    "packs:move_tower": lambda me: on_pack(me, "towers/1/move", place="2"),
    "packs:remove_tower": lambda me: on_pack(me, "towers/1/remove"),
    "pack_towers:hint": lambda me: me.button(f"{me.pack()}-1", "hint"),
    "pack_towers:restart": lambda me: me.button(f"{me.pack()}-1", "restart"),
    "pack_towers:compare": compare_in_pack,
    "admin add": lambda me: me.superuser().form("/admin/towers/campaign/add/", title="Docks", slug=me.name),
    "admin change": lambda me: me.form(me.campaign(), title="Piers", slug=me.name),
    "admin delete": lambda me: me.form(me.campaign().replace("change", "delete")),
    "admin action": dismiss_report,
}


def once(browser, form):
    return browser.send("POST", form.url, form.fields)


def row_counts(site):
    counts = dict.fromkeys(set(site.tables) - BOOKKEEPING, "count(*)")
    counts["figures_daytotal"] = "coalesce(sum(players + finishes + signups), 0)"
    queries = [f"SELECT '{table}', {count} FROM {table}" for table, count in counts.items()]
    return dict(site.sql(" UNION ALL ".join(queries)))


def outcome(site, name, tap):
    """What is stored and shown once a new person has sent this form by `tap`. It tries any code that is shown."""
    me = Person(site)
    form = FORMS[name](me)
    before, mailed = row_counts(site), len(me.mails())
    answer = tap(me.browser, form)
    cards = [card["data-card"] for card in answer.having("data-card")]
    assert cards or answer.status == 302, answer
    page = answer if cards else me.browser.open(urljoin(form.url, answer.headers["location"]))
    assert page.status == 200, page
    if name in MAIL_FORMS:
        wait_until(lambda: len(me.mails()) > mailed)
    data = me.browser.data()
    seen = {
        "says": {re.sub(r"\d+", "", text) for text in headings_and_notices(page)},
        "rows": {table: rows - before[table] for table, rows in row_counts(site).items() if rows != before[table]},
        "mails": len(me.mails()) - mailed,
        "signed in": data["name"] is not None,
        "hints": [result["hints"] for result in data["results"]],
    }
    if "recovery-code" in page.text:
        fields = {"username": me.name, "code": code_on(page), **NEW}
        assert "Your recovery code" in Person(site).browser.submit("/account/recover", **fields)
    for code in cards:
        assert Person(site).browser.submit("/card", code=code).url != "/card"
    return seen


def headings_and_notices(page):
    return re.findall(r'<h1>.*?</h1>|class="(?:notice|success|error|warning)[^>]*>[^<]*', page.text)
