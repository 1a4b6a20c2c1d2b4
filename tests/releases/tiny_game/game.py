from dataclasses import dataclass
from datetime import date

from django.http import Http404

from core.daily.game import DailyGame
from core.picture import Box, Light, Rectangle, Stage
from core.play.board import Board, Cell
from core.play.game import Deal, Game
from tests.releases.tiny_game.models import CandleResult, WickResult

BOARD = Board([Cell(("Out.", "Lit."), ("○", "●"))] * 3, '<span id="game"></span>', still="span")


@dataclass(frozen=True)
class ThreeCandles:
    """A press lights or snuffs one candle. The outer two are wanted."""

    pressable = 0b111
    par = 2

    def lit(self, at):
        return at

    def is_won(self, at):
        return at == 0b101

    def remaining(self, at):
        return at ^ 0b101


class Candles(Game):
    slug, title, prefix, home = "candles", "Candles", "/candles", "/"
    template = "tiny_game/play.html"
    results = CandleResult
    offers_solution = True

    def deal(self, name, request):
        if name != "first":
            raise Http404("There is only the first.")
        return Deal(puzzle=ThreeCandles(), name=name, path="/candles/first", title="Three candles", series="candles")

    def context(self, turn):
        at = turn.run.at
        solution = turn.deal.puzzle.remaining(at) if turn.run.solution else 0
        return {
            "cells": BOARD.draw(turn, {}, solution),
            "count": str(at.bit_count()),
            "caption": self.caption(turn.deal, at),
        }

    def stage(self, deal):
        lights = [
            Light.of(Box(x, 0, x + 100, 100), [(Rectangle(x, 0, 100, 100, (0, 0, 0)), (255, 200, 0))])
            for x in (0, 100, 200)
        ]
        return Stage(300, 100, Box(0, 0, 300, 100), {}, tuple(lights))

    def cell_name(self, deal, cell):
        return f"candle {cell + 1}"

    def caption(self, deal, at):
        return f"{at.bit_count()} burning"


class Wicks(DailyGame, Candles):
    slug, title, noun = "wicks", "Wicks", "Daily wicks"
    prefix, archive = "/wicks", "/"
    results = WickResult

    def deal(self, name, request):
        day = date.fromisoformat(name.removeprefix("daily-"))
        return Deal(puzzle=ThreeCandles(), title=self.noun, **self.daily_fields(day))

    def covered(self, deal):
        return Stage(300, 100, Box(0, 0, 300, 100), {}, ())


CANDLES, WICKS = Candles(), Wicks()
