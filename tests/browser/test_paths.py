from io import BytesIO

import pytest
from PIL import Image, ImageChops

from core.picture import Oval, Rectangle, svg
from core.picture.svg import paths
from towers.rules.plan import Plan
from towers.scene.building import tower_stage

RED = (255, 0, 0)
OVERLAPS = [Rectangle(10, 10, 200, 100, RED), Oval(200, 100, 90, 40, RED), Oval(230.5, 120, 30, 70.5, RED)]


@pytest.mark.parametrize("shapes", [OVERLAPS, tower_stage(Plan(("o.o.",) * 4), "hotel").shapes(0b1011)], ids=range(2))
def test_paths_look_like_the_rectangles_and_ovals_that_they_stand_for(browse, shapes):
    page, pictures = browse(), []
    for draw in (paths, svg.elements):
        page.set_content(svg.document(draw(shapes), 960, 440, "A picture"))
        pictures.append(Image.open(BytesIO(page.screenshot())).convert("L"))
    # Edges may be smoothed a little differently.
    assert sum(ImageChops.difference(*pictures).histogram()[64:]) < 20
