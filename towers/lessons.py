"""Which of Night School's lessons a tower of the city needs."""

from towers.catalog import catalog
from towers.deal import TowerDeal

# Each is the lesson's first tower. One that only introduces a wiring is all the school has for that wiring.
LESSONS = {
    "school-shape-1": ("first-light",),
    "school-edges-1": ("corner-shop",),
    "school-chase-1": ("bakery", "mill", "sisters"),
    "school-top-floor-1": (
        "library",
        "laundry",
        "theatre",
        "infirmary",
        "five-by-five",
        "glasshouse",
        "palace",
        "great-beacon",
    ),
    "school-mirror-1": ("chapel", "walk-up", "gatehouse", "terraces", "courtyard"),
    "school-quiet-1": ("grand",),
    "school-wired-1": ("jeweller", "foundry"),
    "school-wired-3": ("lighthouse",),
    "school-far-1": ("observatory",),
    "school-far-3": ("keep",),
    "school-far-4": ("stables",),
}
_NEEDED = {tower: lesson for lesson, towers in LESSONS.items() for tower in towers}


def lesson_for(deal: TowerDeal) -> TowerDeal | None:
    """None for a tower that needs no lesson, and where a curator has withdrawn the lesson."""
    slug = _NEEDED.get(deal.name)
    if slug is None:
        return None
    school = next((listing for listing in catalog().public if listing.is_school), None)
    if school is None:
        return None
    # If a curator's tower already had the slug when the school was installed, the lesson's has a number added.
    return next((lesson for lesson in school.deals if f"{lesson.name}-".startswith(f"{slug}-")), None)
