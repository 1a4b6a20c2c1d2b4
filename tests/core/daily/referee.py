"""The race's rules, worked out from a plain log of what each player did. It shares no code with the site."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple


class Entry(NamedTuple):
    helped: bool
    presses: int
    seconds: int
    stars: int


@dataclass
class Log:
    """One player's, by race: a game and a day."""

    starts: dict = field(default_factory=lambda: defaultdict(list))
    helps: dict = field(default_factory=lambda: defaultdict(list))
    finishes: dict = field(default_factory=lambda: defaultdict(list))  # each its presses, time and par
    voided: set = field(default_factory=set)

    def finish(self, race, now, presses, par):
        if self.starts[race] and now < closing_time(race[1]) and race not in self.voided:
            self.finishes[race].append((presses, now, par))

    def take_over(self, other):
        """All help counts. A guest's Start and finishes do too, unless the account has the best finish or a void."""
        for race, helps in other.helps.items():
            self.helps[race] += helps
        for race, starts in other.starts.items():
            both = self.finishes[race] + other.finishes[race]
            if race not in self.voided and not (both and self._best(race, both)[1:] in self.finishes[race]):
                self.starts[race] += starts
                self.finishes[race] = both

    def entries(self):
        return {race: self._entry(race) for race, made in self.finishes.items() if made and race not in self.voided}

    def _best(self, race, finishes):
        helps = self.helps[race]
        return min((any(each < when for each in helps), presses, when, par) for presses, when, par in finishes)

    def _entry(self, race):
        helped, presses, when, par = self._best(race, self.finishes[race])
        stars = 1 if helped else 3 if presses == par else 2
        return Entry(helped, presses, int((when - min(self.starts[race])).total_seconds()), stars)

    def between(self, first, last):
        return [entry for (_, day), entry in self.entries().items() if first <= day <= last]

    def streak(self, today):
        """The days played in the longest stretch up to today whose missed days are all a week or more apart."""
        played = {day for _, day in self.entries()}
        for first in days(min(played, default=today), today):
            missed = [day for day in days(first, today) if day not in played and day != today]
            if all((later - earlier).days >= 7 for earlier, later in pairwise(missed)):
                return sorted(day for day in played if day >= first)
        return []


def days(first, last):
    return [first + timedelta(number) for number in range((last - first).days + 1)]


def closing_time(day):
    return datetime(day.year, day.month, day.day, tzinfo=UTC) + timedelta(hours=25)


def total(entries):
    """Lower is better."""
    return -sum(entry.stars for entry in entries), sum(entry.seconds for entry in entries)


def ranks(scores):
    return {name: 1 + sum(other < score for other in scores.values()) for name, score in scores.items()}


def clock_face(seconds):
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def marked(name, entries):
    helped = sum(entry.helped for entry in entries)
    return f"{name} {helped} with help" if helped else name


def race_table(logs, race):
    entries = {name: log.entries()[race] for name, log in logs.items() if race in log.entries()}
    rank = ranks({name: entry[:3] for name, entry in entries.items()})
    return sorted(
        [str(rank[name]), f"{name} with help" if entry.helped else name, str(entry.presses), clock_face(entry.seconds)]
        for name, entry in entries.items()
    )


def totals(logs, first, last):
    return {name: total(entries) for name, log in logs.items() if (entries := log.between(first, last))}


def period_table(logs, first, last):
    scores = totals(logs, first, last)
    rank = ranks(scores)
    return sorted(
        [str(rank[name]), marked(name, logs[name].between(first, last)), str(-stars), clock_face(seconds)]
        for name, (stars, seconds) in scores.items()
    )


def streak_table(logs, today):
    streaks = {name: streak for name, log in logs.items() if (streak := log.streak(today))}
    rank = ranks({name: -len(streak) for name, streak in streaks.items()})
    return sorted(
        [str(rank[name]), marked(name, logs[name].between(streak[0], today)), str(len(streak))]
        for name, streak in streaks.items()
    )


def week_grid(logs, monday, today):
    week = days(monday, monday + timedelta(6))
    scores = totals(logs, week[0], week[-1])
    rank = ranks(scores)

    def window(log, day):
        entries = log.between(day, day)
        if day > today:
            return ""
        return f"{-total(entries)[0]} with help" if any(each.helped for each in entries) else str(-total(entries)[0])

    return sorted(
        [
            str(rank.get(name, "")),
            marked(name, log.between(week[0], week[-1])),
            *(window(log, day) for day in week),
            f"{-scores[name][0]} {clock_face(scores[name][1])}" if name in scores else "0",
        ]
        for name, log in logs.items()
    )
