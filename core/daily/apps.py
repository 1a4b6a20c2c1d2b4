from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "core.daily"
    verbose_name = "Daily race"
