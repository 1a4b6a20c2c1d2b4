"""A result that is sent to a friend, and how the friend's own compares with it.

The link carries the result, so nothing is stored. Its token, such as `to6r41-n1f-9c0e5a7d31b2`, has three parts:

- for each game, the first two letters of its slug, the presses, a letter from `_KINDS` and the seconds;
- `n` if the sender's name was public or else `a`, and the number of their result in the first of those games;
- a signature of both and of the day.

It is lower case and ends in a letter or digit, so that a messenger finds no markup or punctuation in it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.conf import settings
from django.http.response import HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import base36_to_int, int_to_base36
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.accounts.visitor import SiteRequest, Visitor, cookie_options
from core.clock import long_date
from core.daily.models import Entry, days_played, open_day, presses_and_time
from core.daily.scores import race_score, streak_on
from core.guards.origin import site_root
from core.play.models import Result
from core.text import star_marks

if TYPE_CHECKING:
    from core.daily.game import DailyGame

COOKIE_AGE = timedelta(days=2)
_KINDS = {"r": (False, True), "h": (True, True), "p": (False, False), "q": (True, False)}  # helped, and raced
_LETTERS = {kind: letter for letter, kind in _KINDS.items()}
_ATTEMPT = re.compile(r"([a-z]{2})([0-9]+)([a-z])([0-9]+)")
_TOKEN = re.compile(
    r"(?P<body>(?P<attempts>[a-z0-9]+)-(?P<named>[an])(?P<sender>[a-z0-9]+))-(?P<signature>[a-f0-9]{12})"
)


@dataclass(frozen=True)
class Attempt:
    """A player's best on one daily."""

    helped: bool
    presses: int
    seconds: int
    raced: bool  # or else it was practice, timed from its own start or restart
    stars: int = 0  # for the sender's message. A link leaves them out, as they decide nothing.

    @classmethod
    def best(cls, entry: Entry | None, result: Result | None) -> "Attempt | None":
        """The entry in the race, or without one the best finish from the start."""
        if result is None or (entry and entry.voided):
            return None
        if entry and entry.finished:
            return cls(entry.helped, entry.presses, entry.seconds, raced=True, stars=entry.stars)
        practice = (each for each in result.history if each.from_start)
        best = min(practice, key=lambda each: each.practice_order, default=None)
        return cls(not best.unaided, best.presses, best.seconds, raced=False, stars=best.stars) if best else None

    @property
    def score(self) -> int:
        return race_score(self.helped, self.presses, self.seconds)

    @property
    def summary(self) -> str:
        return presses_and_time(self.presses, self.seconds)

    @property
    def conditions(self) -> str:
        if self.raced:
            return _("with help") if self.helped else ""
        return _("in practice, with help") if self.helped else _("in practice")

    def __str__(self) -> str:
        return f"{self.summary}, {self.conditions}" if self.conditions else self.summary


@dataclass(frozen=True)
class Challenge:
    day: date
    attempts: "dict[DailyGame[Any], Attempt]"
    result_id: int  # it leads to the sender, and unlike their own id does not tie one day's link to another's
    named: bool

    @classmethod
    def read(cls, token: str, day: date, games: "Iterable[DailyGame[Any]]") -> "Challenge | None":
        """Returns None unless this site made the token for that day. Whatever follows it is ignored."""
        parts = _TOKEN.match(token.lower())
        if parts is None or not constant_time_compare(parts["signature"], _signature(parts["body"], day)):
            return None
        by_code, attempts = {game.slug[:2]: game for game in games}, {}
        for code, presses, letter, seconds in _ATTEMPT.findall(parts["attempts"]):
            helped, raced = _KINDS[letter]
            attempts[by_code[code]] = Attempt(helped, int(presses), int(seconds), raced)
        return cls(day, attempts, base36_to_int(parts["sender"]), named=parts["named"] == "n")

    @property
    def token(self) -> str:
        attempts = "".join(
            f"{game.slug[:2]}{each.presses}{_LETTERS[each.helped, each.raced]}{each.seconds}"
            for game, each in self.attempts.items()
        )
        body = f"{attempts}-{'n' if self.named else 'a'}{int_to_base36(self.result_id)}"
        return f"{body}-{_signature(body, self.day)}"

    def path(self, game: "DailyGame[Any]", route: str = "challenge") -> str:
        return game.reverse(route, name=f"daily-{self.day}", token=self.token)

    def sender(self) -> tuple[UUID | None, str]:
        """Their id and public name as they are now, so that going private takes the name out of old links."""
        results = next(iter(self.attempts)).results.objects.select_related("player__user")
        result = results.filter(pk=self.result_id, puzzle=f"daily-{self.day}").first()
        if result is None:
            return None, ""
        return result.player_id, (result.player.user.username if self.named and result.player.listed else "")

    def remember(self, response: HttpResponseBase, visitor: Visitor) -> None:
        """A cookie for each puzzle's own address carries it through Start, the moves and a sign-in."""
        value = f"{self.token}.{visitor.tags.split()[0]}"
        for game in self.attempts:
            response.set_cookie(_cookie(game), value, path=game.daily_path(self.day), **cookie_options(COOKIE_AGE))


def linked_token(request: SiteRequest) -> str:
    """The token in the request's address, if that is a challenge's."""
    return str(request.resolver_match.kwargs.get("token", "")) if request.resolver_match else ""


def remembered_token(request: SiteRequest, game: "DailyGame[Any]") -> str:
    """It is not for whoever uses the browser after a sign-out."""
    token, _dot, tag = request.COOKIES.get(_cookie(game), "").partition(".")
    return token if token and tag in request.visitor.tags.split() else ""


def _cookie(game: "DailyGame[Any]") -> str:
    """A name for each game, because a response holds only one cookie of a name, whatever its path."""
    return f"challenge_{game.slug}"


def _signature(body: str, day: date) -> str:
    return salted_hmac("challenge", f"{day} {body}", algorithm="sha256").hexdigest()[:12]


@dataclass(frozen=True)
class Duel:
    """A challenge as one visitor sees it, on one of its puzzles."""

    challenge: Challenge
    game: "DailyGame[Any]"
    name: str  # the sender's, if it is public
    is_own: bool
    yours: Attempt | None

    @property
    def theirs(self) -> Attempt:
        return self.challenge.attempts[self.game]

    @property
    def verdict(self) -> str:
        """One of "won", "lost" and "tied", or "" while there is nothing to compare."""
        if self.yours is None or self.is_own:
            return ""
        if self.yours.score == self.theirs.score:
            return "tied"
        return "won" if self.yours.score < self.theirs.score else "lost"

    @property
    def decided_by(self) -> str:
        """The first of the race's measures in which the two differ."""
        measures = ("helped", "presses", "seconds")
        return next((each for each in measures if getattr(self.yours, each) != getattr(self.theirs, each)), "")

    @property
    def greeting(self) -> str:
        return greeting(self.name)

    @property
    def picture(self) -> str:
        return self.challenge.path(self.game, "challenge_preview")

    @property
    def others(self) -> "list[tuple[DailyGame[Any], Attempt, str]]":
        """The rest of a whole day that was shared, each with its link."""
        attempts = self.challenge.attempts.items()
        return [(game, attempt, self.challenge.path(game)) for game, attempt in attempts if game is not self.game]


def greeting(name: str) -> str:
    return _("%(name)s challenges you") % {"name": name} if name else _("A friend challenges you")


def share_text(request: SiteRequest, day: date, games: "Iterable[DailyGame[Any]]") -> str:
    """Returns the visitor's results in these games, with one link to beat them, or "" if there are none."""
    if request.visitor.is_pupil:
        return ""  # a card account publishes nothing
    player, user = request.visitor.player_id, request.visitor.user
    entries = {entry.game: entry for entry in Entry.objects.filter(player=player, day=day)}
    attempts, result_ids = {}, []
    for game in games:
        result = game.result(game.daily(day), player)
        if result and (attempt := Attempt.best(entries.get(game.slug), result)):
            attempts[game] = attempt
            result_ids.append(result.pk)
    if not attempts:
        return ""
    scores = {game: f"{''.join(star_marks(each.stars))} {each}" for game, each in attempts.items()}
    first = next(iter(attempts))
    if len(attempts) == 1:
        lines = [f"{settings.SITE_NAME}: {first.noun}, {long_date(day)}", scores[first]]
    else:
        lines = [f"{settings.SITE_NAME}, {long_date(day)}"]
        lines += [f"{game.noun}: {score}" for game, score in scores.items()]
    if any(each.raced for each in attempts.values()):
        streak = streak_on(days_played(player), day, open_day(player))
        lines.append(ngettext("Streak: %(count)s day", "Streak: %(count)s days", streak) % {"count": streak})
    challenge = Challenge(day, attempts, result_ids[0], named=user is not None and user.player.listed)
    return "\n".join([*lines, _("Can you beat it? %(link)s") % {"link": site_root(request) + challenge.path(first)}])
