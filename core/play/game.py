"""The interface between a game and the shared views. A new game needs a puzzle, a `Game` and a template."""

import re
import secrets
from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, Protocol, TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from django_stubs_ext import StrOrPromise

from core import gf2
from core.accounts.models import Player
from core.accounts.visitor import SiteRequest, Visitor
from core.hints import Hint
from core.picture import Stage
from core.play.game_routes import GameRoutes
from core.play.models import Result
from core.play.run import NO_CELL, Run
from core.text import shorten

if TYPE_CHECKING:
    from core.play.board import Board


class Puzzle(Protocol):
    """Pure and frozen. A position has a bit for each cell that was pressed an odd number of times."""

    @property
    def pressable(self) -> int: ...
    @property
    def par(self) -> int: ...
    def lit(self, at: int) -> int: ...
    def is_won(self, at: int) -> bool: ...
    def remaining(self, at: int) -> int: ...


P = TypeVar("P", bound=Puzzle, covariant=True)


@dataclass(frozen=True, eq=False, kw_only=True)
class Deal(Generic[P]):
    """A puzzle under a name. Deals are cached, and what is drawn from one may be kept on it."""

    puzzle: P
    name: str
    path: str
    title: str
    series: str = ""  # empty where nothing is recorded
    day: date | None = None
    subtitle: str = ""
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


@dataclass(frozen=True)
class Finish:
    stars: int
    presses: int
    hints: int
    seconds: int
    clean: bool  # a whole run, on a puzzle where help had never been used
    made: datetime | None = None  # for one that is saved late, when its move was made


D = TypeVar("D", bound=Deal[Puzzle])


@dataclass(slots=True)
class Turn(Generic[D]):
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


class Game(ABC, Generic[D]):
    slug: str
    title: str
    prefix: str  # where its routes are included, as "/tower"
    home: StrOrPromise  # the address of its index page
    template: str
    results: type[Result]
    offers_solution = False
    shows_bests = False  # players see their fewest presses without help, so they are told if a sign-in takes one away
    campaigns = False  # its results of the series CAMPAIGN count as campaign stars
    # Optional, for speed: the keys of `context` that change on a move. The page is then filled in from a stencil.
    holes: tuple[str, ...] = ()
    # When its pages load the script. "optional" goes by the player's switch. Any but "never" needs `board`.
    instant_moves: Literal["never", "optional", "always"] = "never"
    results_kept_longer = ""  # for `prune` to say, if `expired_results` spares some

    @abstractmethod
    def deal(self, name: str, request: SiteRequest) -> D:
        """Returns the deal with this name, or raises Http404 with the reason."""

    @abstractmethod
    def context(self, turn: Turn[D]) -> dict[str, Any]:
        """Returns what the game's template needs for this turn."""

    @abstractmethod
    def stage(self, deal: D) -> Stage:
        """Returns the puzzle drawn in shapes alone, for albums and previews."""

    @abstractmethod
    def cell_name(self, deal: D, cell: int) -> str: ...

    @abstractmethod
    def caption(self, deal: D, at: int) -> str:
        """Describes a position in a few words, such as "3 of 9 windows lit"."""

    def hint(self, deal: D, at: int) -> int:
        """Returns a cell on the way to a finish, and prefers one that was wrongly pressed."""
        remaining = deal.puzzle.remaining(at)
        return gf2.lowest(remaining & at or remaining)

    def hint_words(self, deal: D, at: int, cell: int) -> str:
        return f"Hint: press {self.cell_name(deal, cell)}."

    def give_hint(self, deal: D, run: Run) -> Run:
        """Returns the run with a hint in it. Override it if hints read the player's marks, or add some."""
        return run._replace(hint=self.hint(deal, run.at))

    def explain_hint(self, deal: D, run: Run) -> Hint:
        """Returns the hint that `give_hint` put in this run, with its reason if it has one."""
        return Hint(run.hint, self.hint_words(deal, run.at, run.hint))

    def takes_marks(self, deal: D) -> bool:
        """Whether a player can mark cells "leave alone"."""
        return False

    def board(self, deal: D) -> "Board":
        """Returns the board that `context` draws, from which the script learns how each cell looks."""
        raise NotImplementedError(f"{self.title} needs a `board` method for instant moves")

    def par_set(self, deal: D, at: int) -> int | None:
        """Returns the par solution nearest to a won position, or None to show no comparison after a finish."""
        return None

    def par_set_is_help(self, deal: D, run: Run) -> bool:
        """Whether showing the par solution counts as help, because the player could still earn a best or a rank."""
        return False

    def numeral(self, deal: D, cell: int) -> str:
        """Returns the number on a cell, for a game whose comparison lists a set as a product."""
        return ""

    def best(self, deal: D, player: UUID, result: Result | None) -> int:
        return (result and result.best) or 0

    def expired_results(self, cutoff: datetime) -> QuerySet[Any]:
        """Returns the guests' results that `prune` may remove."""
        return self.results.objects.filter(touched__lte=cutoff, player__user=None)

    def admit(self, deal: D, visitor: Visitor, run: Run) -> Run | None:
        """Returns the run if the player may see the puzzle, or None while it is covered for them."""
        return run

    def refreshed(self, deal: D, player: UUID, run: Run) -> Run:
        """Updates a run whose player may have finished the puzzle, or signed in, since its token was made."""
        return run

    def cover(self, deal: D) -> dict[str, Any]:
        """Returns context for the page that is shown when `admit` returns None."""
        return {}

    def poster(self, deal: D) -> Stage:
        """Returns the picture for link previews, which anybody may see."""
        return self.stage(deal)

    def before_saving(self, deal: D, player: Player, result: Result) -> None:
        """Called in the transaction that saves a finish or help. Raises RefusedError if the deal has gone."""

    def finished(self, deal: D, player: Player, run: Run, finish: Finish, result: Result) -> None:
        """Called in the transaction that records a finish."""

    def aside(self, turn: Turn[D], request: SiteRequest) -> dict[str, Any]:
        """Returns more context for the page. A daily game uses it for the state of the race."""
        return {}

    def reverse(self, route: str, deal: D | None = None, **kwargs: Any) -> str:
        """The address of one of this game's shared routes, such as "hint"."""
        if deal is None:
            return self._routes.reverse(route, **kwargs)
        return deal.path + self._routes.ending(route, **kwargs)

    @cached_property
    def _routes(self) -> GameRoutes:
        return GameRoutes(self)


GAMES: dict[str, Game[Any]] = {}


def register(game: Game[Any]) -> None:
    """Adds a game, whose results are then merged, exported and pruned with the others."""
    GAMES[game.slug] = game


def number_in(text: str) -> int:
    """Parses the number in a puzzle's name, or raises Http404."""
    if not re.fullmatch("[0-9]{1,18}", text):
        raise Http404(f"A puzzle’s number has 1 to 18 digits, and “{shorten(text)}” does not.")
    return int(text)


def fresh_number() -> int:
    return secrets.randbelow(10**9)
