from django.contrib.admin import apps


class CuratorAdminConfig(apps.AdminConfig):
    default_site = "core.admin_site.site.CuratorSite"
