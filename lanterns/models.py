from core.play.models import Result


class LanternResult(Result):
    pass
