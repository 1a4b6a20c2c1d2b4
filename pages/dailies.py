"""Today's three puzzles, as one player has left them."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils.safestring import SafeString

from core import clock
from core.accounts.visitor import Visitor
from core.daily.game import daily_picture, days_played
from core.daily.models import Entry
from core.daily.streaks import streak_on
from core.guards.outage import read_or_default
from core.play.game import Deal
from lanterns.game import LANTERNS, Lanterns
from towers.game import TOWERS, Towers
from towers.logic.game import LOGIC, LogicTowers

Daily = Towers | Lanterns | LogicTowers
# In the order that pages list them, each with the words on its card.
DAILY_GAMES: dict[Daily, str] = {
    TOWERS: "Light every window.",
    LANTERNS: "Pair up the flames.",
    LOGIC: "Work it all out.",
}


@dataclass(frozen=True)
class DailyCard:
    game: Daily
    deal: Deal[Any]
    invitation: str
    entry: Entry | None

    @property
    def state(self) -> str:
        if self.entry is None:
            return "covered"
        return "won" if self.entry.finished else "playing"

    @property
    def picture(self) -> SafeString:
        return daily_picture(self.game, self.deal, self.state)


@dataclass(frozen=True)
class Dailies:
    day: date
    cards: list[DailyCard]
    days_played: set[date]

    @property
    def left(self) -> int:
        return sum(card.state != "won" for card in self.cards)

    @property
    def streak(self) -> int:
        return streak_on(self.days_played, self.day)

    @property
    def has_raced(self) -> bool:
        return bool(self.days_played) or any(card.entry for card in self.cards)

    @property
    def wait(self) -> str:
        return clock.until_tomorrow()


def todays_dailies(visitor: Visitor) -> Dailies:
    today = clock.today()
    entries: dict[str, Entry] = {}
    played: set[date] = set()
    if visitor.known:
        started = Entry.objects.filter(player=visitor.player, day=today)
        entries = read_or_default(entries, lambda: {entry.game: entry for entry in started})
        played = read_or_default(played, lambda: days_played(visitor.player))
    cards = [DailyCard(game, game.daily(today), words, entries.get(game.slug)) for game, words in DAILY_GAMES.items()]
    return Dailies(today, cards, played)
