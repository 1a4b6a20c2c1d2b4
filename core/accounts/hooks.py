from core.accounts.cleanup import EMPTY_GUESTS, OLD_SESSIONS
from core.hooks import Hooks

hooks = Hooks(cleanup_rules=lambda: [OLD_SESSIONS, EMPTY_GUESTS])
