"""The bell rings, and a class behind one address signs in."""

from threading import Barrier

import pytest

from core import clock
from tests.operations.crowds import Careful, together

pytestmark = pytest.mark.operations
NAMES = [f"Pupil {number}" for number in range(1, 31)]


def test_30_cards_sign_in_at_once(migrated_site, vendor):
    with migrated_site(vendor).start() as site:
        teacher = Careful(site.root)
        teacher.sign_up("Teacher")
        league = teacher.submit("/leagues", name="Year 5").url
        teacher.submit(f"{league}/assignments", what="grid:3-easy", due=clock.today() + clock.DAY)
        cards = teacher.submit(f"{league}/pupils", names="\n".join(NAMES)).having("data-card")
        bell = Barrier(len(NAMES), timeout=60)

        def sign_in(card):
            pupil = Careful(site.root)
            pupil.open("/card")
            bell.wait()
            return pupil.post("/card", code=card["data-card"])

        for name, page in zip(NAMES, together(sign_in, cards), strict=True):
            assert page.state == "playing"
            assert f"{name} Not you?" in page
