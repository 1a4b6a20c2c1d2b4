from core.cleanup import CleanupRule
from core.guards.models import RateCounter
from core.hooks import Hooks

OLD_COUNTERS = CleanupRule(
    what="rate counters",
    when="once their window has passed",
    expired=lambda now: RateCounter.objects.filter(ends__lte=now),
)

hooks = Hooks(cleanup_rules=lambda: [OLD_COUNTERS])
