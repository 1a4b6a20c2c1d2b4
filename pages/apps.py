from django.contrib.admin import apps


class CuratorAdminConfig(apps.AdminConfig):
    default = False  # it stands for Django's admin, and not for this app
    default_site = "pages.admin_site.CuratorSite"
