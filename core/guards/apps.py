from django.apps import AppConfig


class GuardsConfig(AppConfig):
    name = "core.guards"

    def ready(self) -> None:
        from core.guards.models import RateCounter
        from core.upkeep import RULES, Rule

        RULES.append(
            Rule("rate counters", "once their window has passed", lambda now: RateCounter.objects.filter(ends__lte=now))
        )
