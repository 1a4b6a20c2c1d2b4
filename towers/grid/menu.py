"""The sizes of Light Grid, as its menu presents them."""

from typing import NamedTuple


class SizeCard(NamedTuple):
    name: str
    emblem: str  # its lamps in reading order, with "o" for a lit one and a space between rows

    @property
    def lamps(self) -> list[bool]:
        return [mark == "o" for mark in self.emblem.replace(" ", "")]


CARDS = {
    3: SizeCard("Pocket", ".o. ooo .o."),
    4: SizeCard("Small", ".oo. o..o o..o .oo."),
    5: SizeCard("Classic", ".o.o. ooooo ooooo .ooo. ..o.."),
    6: SizeCard("Large", "..ooo. .oo... oo...o oo.... .oo... ..ooo."),
    7: SizeCard("Grand", "...o... .o.o.o. ..ooo.. ooo.ooo ..ooo.. .o.o.o. ...o..."),
}
