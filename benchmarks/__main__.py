"""`make bench`, or `make bench ARGS="pages solver"` for some of it."""

import sys

from benchmarks.albums import albums
from benchmarks.large_boards import large_boards
from benchmarks.logic import logic
from benchmarks.opening import opening
from benchmarks.packs import classes, packs
from benchmarks.pages import boards, pages, worker_memory
from benchmarks.peer import peer
from benchmarks.solver import lists, solver
from benchmarks.taps import taps

PARTS = {
    "pages": pages,
    "solver": solver,
    "lists": lists,
    "peer": peer,
    "large": large_boards,
    "logic": logic,
    "albums": albums,
    "boards": boards,
    "packs": packs,
    "classes": classes,
    "memory": worker_memory,
    "opening": opening,
    "taps": taps,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark called {', '.join(unknown)}. Choose from: {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    print(name.capitalize(), flush=True)
    PARTS[name]()
