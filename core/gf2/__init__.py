"""Linear algebra over GF(2). A vector is an integer, and adding two is `^`."""

from core.gf2.bits import bits, combine, lowest, mask
from core.gf2.search import FREE_STEPS, MAX_STEPS, TooCostlyError, walk
from core.gf2.shortest import Shortest, shortest
from core.gf2.system import System, eliminate

__all__ = [
    "FREE_STEPS",
    "MAX_STEPS",
    "Shortest",
    "System",
    "TooCostlyError",
    "bits",
    "combine",
    "eliminate",
    "lowest",
    "mask",
    "shortest",
    "walk",
]
