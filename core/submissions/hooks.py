from core.cleanup import CleanupRule
from core.hooks import Hooks
from core.submissions.models import Submission

OLD_SUBMISSIONS = CleanupRule(
    what="answers to forms",
    when="ten minutes after they were sent",
    expired=lambda now: Submission.objects.filter(expires__lte=now),
)

hooks = Hooks(cleanup_rules=lambda: [OLD_SUBMISSIONS])
