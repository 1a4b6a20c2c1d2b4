from django.contrib import admin
from django.contrib.auth.models import Group, Permission

CURATORS = "Curators"


def found_group() -> Group:
    """Each model's admin says what curators may do with it. Accounts and groups say nothing, so they stay closed."""
    group, _ = Group.objects.get_or_create(name=CURATORS)
    for model, pages in admin.site._registry.items():
        names = [f"{action}_{model._meta.model_name}" for action in getattr(pages, "curators_may", ())]
        group.permissions.add(
            *Permission.objects.filter(content_type__app_label=model._meta.app_label, codename__in=names)
        )
    return group
