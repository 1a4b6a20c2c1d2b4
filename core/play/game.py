"""The interface between a game and the shared views."""

import re
import secrets
from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core.accounts.models import Player
from core.accounts.visitor import SiteRequest, Visitor
from core.hints import Hint
from core.picture import Stage
from core.play.models import Finish, Result
from core.play.run import NO_CELL, Puzzle, Run
from core.text import shorten

if TYPE_CHECKING:
    from core.play.board import Board

INSTANT_COOKIE = "instant"
P = TypeVar("P", bound=Puzzle, covariant=True)


@dataclass(frozen=True, eq=False, kw_only=True)
class Deal(Generic[P]):
    """A puzzle under a name. Deals are cached for all languages, so their words are lazy, as are their boards'."""

    puzzle: P
    name: str
    path: str
    title: StrOrPromise
    series: str = ""  # empty where nothing is recorded
    day: date | None = None
    subtitle: StrOrPromise = ""
    previous: str = ""
    next: str = ""
    home: str = ""  # the page that lists it, if that is not its game's

    @property
    def recorded(self) -> bool:
        return bool(self.series)

    @cached_property
    def scope(self) -> str:
        """The text that a run's token is signed for. It changes when a draft is published, as its hints were free."""
        return self.path if self.recorded else f"{self.path} unrecorded"


D = TypeVar("D", bound=Deal[Puzzle])


@dataclass(slots=True)
class PageState(Generic[D]):
    """One view of one position: all that a page is drawn from."""

    deal: D
    run: Run
    visitor: Visitor
    token: str
    won: bool
    moved: bool  # this request was a move, so there is something to animate and announce
    undone: int = NO_CELL  # the cell that this request took back
    marked: int = NO_CELL  # the cell whose mark this request changed
    hint: Hint | None = None
    embedded: bool = False

    def address(self, position: int, step: str = "", fragment: str = "#game") -> str:
        """Returns the link that leads from this run to a position, by the step if that is not a press."""
        query = f"r={self.token}&m={step}" if step else f"r={self.token}"
        if self.embedded:  # a fragment would scroll the page around the frame
            return f"{self.deal.path}/embed?p={position:x}&{query}"
        return f"{self.deal.path}/{position:x}?{query}{fragment}"


class Race(Protocol):
    """What the shared views ask of a daily puzzle. core/daily/game.py has the answers."""

    @property
    def is_open(self) -> bool: ...
    def run_if_started(self, player: UUID, run: Run) -> Run | None: ...
    def refreshed(self, player: UUID, run: Run) -> Run: ...
    def counts(self, player: UUID, run: Run, finish: Finish) -> bool: ...
    def update_entry(self, player: Player, result: Result) -> None: ...
    def cover_context(self, request: SiteRequest) -> dict[str, Any]: ...
    def page_context(self, state: PageState[Any], request: SiteRequest) -> dict[str, Any]: ...
    def preview_scene(self) -> Stage: ...


class Game(ABC, Generic[D]):
    slug: str  # stored with entries, and shown in JSON
    title: StrOrPromise
    namespace: str  # of its routes
    prefix: str  # where its routes are included, as "/tower"
    home: StrOrPromise  # the address of its index page
    template: str
    results: type[Result]
    offers_solution = False
    shows_bests = False  # players see their fewest presses without help, so they are told if a sign-in takes one away
    campaigns = False  # its results of the series CAMPAIGN count as campaign stars
    holes: tuple[str, ...]  # the keys of `context` that change on a move. See stencil.py.
    script_is_optional = False  # the player has a switch for instant moves
    results_kept_longer = ""  # for `prune` to say, if `expired_results` spares some

    @abstractmethod
    def deal(self, name: str, request: SiteRequest) -> D:
        """Returns the deal with this name, or raises Http404 with the reason."""

    @abstractmethod
    def context(self, state: PageState[D]) -> dict[str, Any]:
        """Returns what the game's template needs for this page."""

    @abstractmethod
    def stage(self, deal: D) -> Stage:
        """Returns the puzzle drawn in shapes alone, for albums and previews."""

    @abstractmethod
    def cell_name(self, deal: D, cell: int) -> str: ...

    @abstractmethod
    def caption(self, deal: D, position: int) -> str:
        """Describes a position in a few words, such as "3 of 9 windows lit"."""

    @abstractmethod
    def board(self, deal: D) -> "Board":
        """Returns the board that `context` draws, from which the script learns how each cell looks."""

    @abstractmethod
    def par_set(self, deal: D, position: int) -> int:
        """Returns the par solution nearest to a won position."""

    @abstractmethod
    def hint(self, deal: D, position: int) -> int:
        """Returns a cell on the way to a finish, and prefers one that was wrongly pressed."""

    def hint_words(self, deal: D, position: int, cell: int) -> str:
        return _("Hint: press %(cell)s.") % {"cell": self.cell_name(deal, cell)}

    def give_hint(self, deal: D, run: Run) -> Run:
        """Returns the run with a hint in it. Override it if hints read the player's marks, or add some."""
        return run._replace(hint=self.hint(deal, run.position))

    def explain_hint(self, deal: D, run: Run) -> Hint:
        """Returns the hint that `give_hint` put in this run, with its reason if it has one."""
        return Hint(run.hint, self.hint_words(deal, run.position, run.hint))

    def takes_marks(self, deal: D) -> bool:
        """Whether a player can mark cells "leave alone"."""
        return False

    def par_set_is_help(self, deal: D, run: Run) -> bool:
        """Whether showing the par solution counts as help, because the player could still earn a best."""
        return False

    def numeral(self, deal: D, cell: int) -> str:
        """Returns the number on a cell, for a game whose comparison lists a set as a product."""
        return ""

    def can_embed(self, deal: D) -> bool:
        """Whether its page offers the snippet for a frame, because a stranger could play it there."""
        race = self.race(deal)
        return not (race and race.is_open)

    def is_instant(self, request: HttpRequest) -> bool:
        """Whether this player's pages get the script."""
        choice = request.COOKIES.get(INSTANT_COOKIE)
        return not self.script_is_optional or choice == "1" or (settings.INSTANT_TOWERS and choice != "0")

    def result(self, deal: D, player: UUID) -> Result | None:
        return self.results.objects.filter(player=player, puzzle=deal.name).first()

    def best(self, deal: D, player: UUID, result: Result | None) -> int:
        return (result and result.best) or 0

    def expired_results(self, cutoff: datetime) -> QuerySet[Any]:
        """Returns the guests' results that `prune` may remove."""
        return self.results.objects.filter(touched__lte=cutoff, player__user=None)

    def race(self, deal: D) -> Race | None:
        """Returns the race that is run on this deal, if it is a daily."""
        return None

    def before_saving(self, deal: D, player: Player, result: Result) -> None:
        """Called in the transaction that saves a finish or help. Raises RefusedError if the deal has gone."""

    def reverse(self, route: str, deal: D | None = None, **kwargs: Any) -> str:
        """Returns the address of one of the shared routes, such as "hint"."""
        return reverse(f"{self.namespace}:{route}", kwargs=kwargs | {"name": deal.name} if deal else kwargs)


GAMES: dict[str, Game[Any]] = {}


def register(game: Game[Any]) -> None:
    """Adds a game, whose results are then merged, exported and pruned with the others."""
    GAMES[game.slug] = game


def number_in(text: str) -> int:
    """Parses the number in a puzzle's name, or raises Http404."""
    if not re.fullmatch("[0-9]{1,18}", text):
        raise Http404(_("A puzzle’s number has 1 to 18 digits, and “%(text)s” does not.") % {"text": shorten(text)})
    return int(text)


def fresh_number() -> int:
    return secrets.randbelow(10**9)
