from django.apps import AppConfig


class GuardsConfig(AppConfig):
    name = "core.guards"
