"""Reads the buildings in a podium or a league's street."""

import re

from towers.scene.looks import LAMP

LAMPLIGHT = f'fill="#{bytes(LAMP).hex()}"'


def lit_windows(markup):
    """How many of the 72-unit cells above the lobby have lamplight in them, in a building of two or three columns."""
    cells = set()
    for x, y, width, height in re.findall(
        rf'<rect x="(\S+)" y="(\S+)" width="(\S+)" height="(\S+)" {LAMPLIGHT}', markup
    ):
        cells.add((float(x) + float(width) / 2, float(y) + float(height) / 2))
    cells |= {(float(x), float(y)) for x, y in re.findall(rf'<ellipse cx="(\S+)" cy="(\S+)"[^>]*{LAMPLIGHT}', markup)}
    return len({(round(x / 36), (384 - y) // 72) for x, y in cells if y < 384})


def buildings_on(page):
    """The words under each, and its number of lit windows."""
    street = re.search(r'<ul class="night.*?</ul>', page.text, re.DOTALL)[0]
    plots = re.findall(r"<li.*?</li>", street, re.DOTALL)
    return [(" ".join(re.sub("<[^>]*>", " ", plot).split()), lit_windows(plot)) for plot in plots]
