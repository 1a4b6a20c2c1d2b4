from django.contrib.admin import apps


class CuratorAdminConfig(apps.AdminConfig):
    default_site = "core.admin_site.site.CuratorSite"

    def ready(self) -> None:
        from core.admin_site.curators import found_group
        from core.upkeep import SEEDS

        super().ready()
        SEEDS["curators"] = found_group
