"""Thirty players race for three weeks through the site's pages, and every table must be the referee's."""

import random
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cache, partial
from urllib.parse import urlsplit

import pytest
import time_machine
from django.core.management import call_command

from core.daily.models import Entry
from tests.core.daily import referee
from tests.core.daily.referee import Log, days
from tests.factories import UserFactory
from tests.playing import LocalPlayer, answer

FIRST, LAST = date(2026, 5, 18), date(2026, 6, 7)  # three weeks from a Monday, across the end of a month
MONDAYS = days(FIRST, LAST)[::7]
PREFIXES = {"towers": "/tower", "logic": "/logic", "lanterns": "/lanterns"}
known_answer = cache(answer)


@dataclass
class Browser:
    player: LocalPlayer = field(default_factory=LocalPlayer)
    log: Log = field(default_factory=Log)


@dataclass
class Person:
    name: str
    account: Browser | None
    guest: Browser = field(default_factory=Browser)


def moment(day, hours):
    return datetime(day.year, day.month, day.day, tzinfo=UTC) + timedelta(hours=hours)


def path_of(race):
    game, day = race
    return f"{PREFIXES[game]}/daily-{day}"


def table_on(page):
    """In the referee's order, which differs from the page's only among ties."""
    ranks = [int(row[0] or 1000) for row in page.table_rows]
    assert ranks == sorted(ranks)
    return sorted(page.table_rows)


def signed_in(name):
    browser = Browser()
    browser.player.client.force_login(UserFactory(username=name))
    return browser


class Simulation:
    def __init__(self, seed, traveller):
        self.rng, self.traveller, self.now = random.Random(seed), traveller, moment(FIRST, 0)
        self.events, self.seen = [], Counter()
        self.people = [Person(f"p{n:02}", signed_in(f"p{n:02}") if n < 26 else None) for n in range(30)]
        self.accounts = {person.name: person.account for person in self.people if person.account}
        self.curator = signed_in("Cora").player
        call_command("curator", "Cora", verbosity=0)
        self.accounts["p05"].player.submit("/account", private="on")
        self.owner = self.accounts["p00"].player
        self.league = self.owner.submit("/leagues", name="Owls").url
        self.invitation = next(field["value"] for field in self.owner.page.having("readonly"))
        self.joined, self.winners = {"p00": FIRST}, {}

    def plan(self, keenness):
        rng = self.rng
        for day in days(FIRST, LAST):
            for number, person in enumerate(self.people):
                for game in PREFIXES:
                    if rng.random() < keenness * (0.4 if number < 4 else 0.07):
                        self.plan_race(person, (game, day))
            self.at(moment(day + timedelta(1), 1.5), self.check_league, weeks=[])
        for name in list(self.accounts)[1:16]:
            joins = moment(FIRST, rng.choice([0.01, 0.01, rng.uniform(0, 18 * 24)]))
            self.at(joins, self.join, name)
            if rng.random() < 0.3:
                self.at(joins + timedelta(rng.uniform(7, 12)), self.leave, name)
        self.at(moment(FIRST, 9.5 * 24), self.void_a_winner, FIRST)
        for monday in MONDAYS:
            self.at(moment(monday, 3.5 * 24), self.check_league, weeks=[monday])

    def plan_race(self, person, race):
        rng = self.rng
        is_late = rng.random() < 0.2
        when = moment(race[1], rng.uniform(23.3, 23.99) if is_late else rng.uniform(0, 22))
        both_ways = person.account and rng.random() < 0.3
        for _ in range(rng.choice([1, 2, 3]) + 2 * bool(both_ways)):
            as_guest = rng.random() < 0.5 if both_ways else not person.account
            self.at(when, self.start, person, as_guest, race)
            when += timedelta(seconds=rng.uniform(5, 2400 if is_late else 200))
            if rng.random() < 0.25:
                self.at(when, self.take_help, person, as_guest, race)
            else:
                self.at(when, self.finish, person, as_guest, race, rng.choice([0, 0, 2, 2, 4, 6]))
            when += timedelta(seconds=rng.uniform(1, 60))
        if both_ways:
            self.at(when + timedelta(hours=rng.choice([-0.03, 0.1, 30, 100])), self.merge, person)
        if person.account and rng.random() < 0.08:
            self.at(when + timedelta(hours=rng.uniform(-0.03, 60)), self.moderate, person.name, race, "void")
            if rng.random() < 0.4:
                self.at(when + timedelta(hours=70), self.moderate, person.name, race, "reinstate")

    def at(self, when, action, *arguments, **options):
        self.events.append((when, partial(action, *arguments, **options)))

    def run(self):
        for when, action in sorted(self.events, key=lambda event: event[0]):
            self.now = when
            self.traveller.move_to(when)
            action()

    def start(self, person, as_guest, race):
        """Redirects are left unfollowed here, because reading every game page would take most of the time."""
        browser = person.guest if as_guest else person.account
        if not browser.player.cookies:
            browser.player.open("/privacy")
        if not browser.log.starts[race]:
            browser.player.send("POST", f"{path_of(race)}/start")
            if self.now.date() == race[1]:
                browser.log.starts[race].append(self.now)
        return browser

    def take_help(self, person, as_guest, race):
        browser = self.start(person, as_guest, race)
        button = "solution" if race[0] == "lanterns" else "hint"
        assert browser.player.send("POST", f"{path_of(race)}/0/{button}").status == 302
        browser.log.helps[race].append(self.now)

    def finish(self, person, as_guest, race, extra):
        browser, path = self.start(person, as_guest, race), path_of(race)
        cells, before = known_answer(path), browser.log.entries().get(race)
        run = urlsplit(browser.player.send("POST", f"{path}/0/restart").headers["location"]).query
        steps = ".".join(map(str, [cells[0]] * extra + cells))
        page = browser.player.send("GET", f"{path}/{sum(1 << cell for cell in cells):x}?{run}&m={steps}")
        assert 'data-state="won"' in page.text
        browser.log.finish(race, self.now, len(cells) + extra, len(cells))
        self.seen["improvements"] += before is not None and browser.log.entries()[race] != before
        self.seen["finishes after midnight"] += race[1] < self.now.date() and self.now < referee.closing_time(race[1])
        self.seen["finishes too late"] += self.now >= referee.closing_time(race[1])

    def merge(self, person):
        before = [person.guest.log.entries(), person.account.log.entries()]
        person.guest.player.sign_in(person.name)
        person.account.log.take_over(person.guest.log)
        person.guest = Browser()
        for race, entry in person.account.log.entries().items():
            sides = [entries[race] for entries in before if race in entries]
            self.seen["merges that change an entry"] += entry not in sides
            self.seen["merges that bring help"] += entry.helped and not all(side.helped for side in sides)

    def moderate(self, name, race, action):
        log = self.accounts[name].log
        if not log.finishes[race]:
            return
        entry = Entry.objects.get(player__user__username=name, game=race[0], day=race[1])
        self.curator.submit("/admin/daily/entry/", action=action, index="0", _selected_action=entry.pk)
        log.voided = log.voided | {race} if action == "void" else log.voided - {race}
        self.seen[action] += 1

    def void_a_winner(self, monday):
        name = self.winners[monday][0]
        for race in self.accounts[name].log.entries():
            if monday <= race[1] < monday + timedelta(7):
                self.moderate(name, race, "void")

    def join(self, name):
        self.accounts[name].player.submit(self.invitation)
        self.joined[name] = self.now.date()

    def leave(self, name):
        self.judge()
        self.accounts[name].player.submit(f"{self.league}/leave")
        del self.joined[name]
        self.seen["departures"] += 1

    def members(self, monday):
        return {name: self.accounts[name].log for name, day in self.joined.items() if day < monday + timedelta(7)}

    def judge(self):
        """A winner who leaves keeps the week, unless their entries no longer earn it."""
        for monday in MONDAYS:
            if self.now >= referee.closing_time(monday + timedelta(6)):
                holders = {name: self.accounts[name].log for name in self.winners.get(monday, [])}
                scores = referee.totals(self.members(monday) | holders, monday, monday + timedelta(6))
                winners = sorted(name for name, rank in referee.ranks(scores).items() if rank == 1)
                self.seen["weeks that change hands"] += self.winners.get(monday, winners) != winners
                self.winners[monday] = winners

    def check_league(self, weeks):
        self.judge()
        page = self.owner.open(f"{self.league}/winners").text
        shown = page.partition('class="rows winners"')[2].partition("</ul>")[0].split("<li>")[1:]
        assert [sorted(re.findall(r'class="name">([\w ]+)', week)) for week in shown] == [
            sorted(name if name in self.joined else "a former member" for name in names)
            for names in reversed(self.winners.values())
        ]
        for monday in weeks:
            page = self.owner.open(f"{self.league}/week/{monday + timedelta(self.rng.randrange(4))}")
            assert table_on(page) == referee.week_grid(self.members(monday), monday, self.now.date())

    def check_tables(self, race_days):
        visitor = LocalPlayer()
        listed = {name: browser.log for name, browser in self.accounts.items() if name != "p05"}
        everybody = [browser.log for each in self.people for browser in (each.account, each.guest) if browser]
        for day in race_days:
            members = self.members(day - timedelta(day.weekday()))
            for game in PREFIXES:
                path = f"/leaderboard/{game}/{day}"
                assert table_on(visitor.open(path)) == referee.race_table(listed, (game, day))
                finishers = sum((game, day) in log.entries() for log in everybody)
                assert visitor.open(f"{path}.json").json()["finishers"] == finishers
                private = self.owner.open(f"{self.league}/race/{game}/{day}")
                assert table_on(private) == referee.race_table(members, (game, day))
        periods = [("week", monday, monday + timedelta(6)) for monday in MONDAYS]
        periods += [("month", date(2026, 5, 1), date(2026, 5, 31)), ("month", date(2026, 6, 1), date(2026, 6, 30))]
        for kind, first, last in periods:
            page = visitor.open(f"/leaderboard/{kind}/{first + timedelta(2)}")
            assert table_on(page) == referee.period_table(listed, first, last)
        self.check_league(MONDAYS)

    def check_streaks(self):
        listed = {name: browser.log for name, browser in self.accounts.items() if name != "p05"}
        page = LocalPlayer().open("/leaderboard/streaks")
        assert table_on(page) == referee.streak_table(listed, self.now.date())


def simulate(capsys, keenness, race_days):
    """Returns how often each rare event came up."""
    with time_machine.travel(moment(FIRST, 0), tick=False) as traveller:
        simulation = Simulation(18, traveller)
        simulation.plan(keenness)
        for day in days(FIRST, LAST + timedelta(3))[::2]:
            simulation.at(moment(day, 18), simulation.check_streaks)
        simulation.run()
        simulation.check_tables(race_days)
        call_command("rebuild_standings")
    assert "of 0 players, and 0 tallies" in capsys.readouterr().out
    return simulation.seen


def test_with_a_few_races_the_tables_are_what_the_referee_works_out(db, capsys):
    assert simulate(capsys, keenness=0.1, race_days=[FIRST, LAST])["void"]


@pytest.mark.operations
def test_with_enough_races_for_each_rare_event_every_table_is_what_the_referee_works_out(db, capsys):
    seen = simulate(capsys, keenness=1, race_days=days(FIRST, LAST))
    assert len(seen) == 9
    assert all(seen.values()), seen
