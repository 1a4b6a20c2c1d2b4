"""A class behind one address signs in at the bell, or is deleted in the middle of a lesson."""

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


def test_a_class_that_is_deleted_in_a_lesson_leaves_no_card_account(migrated_site, vendor):
    with migrated_site(vendor).start() as site:
        teacher = Careful(site.root)
        teacher.sign_up("Teacher")
        for _ in range(4):
            league = teacher.submit("/leagues", name="Year 5").url
            teacher.submit(f"{league}/assignments", what="grid:3-easy", due=clock.today() + clock.DAY)
            cards = teacher.submit(f"{league}/pupils", names="\n".join(NAMES[:6])).having("data-card")
            pupils = [Careful(site.root) for _ in cards]
            hints = [
                each.post("/card", code=card["data-card"]).action("hint")
                for each, card in zip(pupils, cards, strict=True)
            ]
            form, deletion = (teacher.open(f"{league}/{path}").hidden_fields for path in ("pupils", "leave"))
            posts = [
                (teacher, f"{league}/pupils", form | {"names": "Late Comer"}),
                (teacher, f"{league}/leave", deletion),
                *((each, hint, {}) for each, hint in zip(pupils, hints, strict=True)),
            ]
            answers = together(lambda post: post[0].send("POST", *post[1:]), posts)
            assert max(page.status for page in answers) < 500
            if teacher.open(f"{league}/leave").status == 200:  # the late comer was first, and the page had not said so
                teacher.submit(f"{league}/leave")
        assert site.ask("from core.accounts.models import User; print(User.objects.count())").strip() == "1"
