from core.play.models import Result


class CandleResult(Result):
    pass


class WickResult(Result):
    pass
