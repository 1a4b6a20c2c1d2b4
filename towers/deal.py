from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from core.picture import Stage
from core.play.board import Drawing
from core.play.game import Deal
from towers import board
from towers.rules.formats import encode
from towers.rules.plan import Plan
from towers.rules.reasoning import grade
from towers.rules.tower import Tower
from towers.scene.building import tower_stage


@dataclass(frozen=True, eq=False, kw_only=True)
class TowerDeal(Deal[Tower]):
    look: str
    story: str = ""
    lesson: str = ""  # shown above the board
    takes_marks: bool = False

    @cached_property
    def drawing(self) -> Drawing:
        return board.drawing(self.puzzle.plan, self.look, self.takes_marks)

    @property
    def grade(self) -> int | None:
        return grade(self.puzzle.plan)

    @property
    def story_is_tip(self) -> bool:
        """In a lesson on the usual wiring, the story takes the place of the rule."""
        return bool(self.lesson and self.story) and self.puzzle.plan.wiring == "plus"

    @property
    def stage(self) -> Stage:
        return tower_stage(self.puzzle.plan, self.look)

    @property
    def legend(self) -> SafeString:
        return board.legend(self.puzzle.plan.wiring)

    @property
    def code(self) -> str:
        return encode(self.puzzle.plan)


def is_for_reasoning(plan: Plan) -> bool:
    """Jams are the givens of a logic tower. A small tower without any may have a grade just by chance."""
    return bool(plan.jammed and grade(plan))
