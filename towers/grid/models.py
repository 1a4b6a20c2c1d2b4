from core.play.models import Result


class GridResult(Result):
    class Meta(Result.Meta):
        app_label = "towers"  # as released, so its migrations are in that app
