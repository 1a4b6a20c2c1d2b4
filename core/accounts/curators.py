from django.contrib import admin
from django.contrib.auth.models import Group, Permission

CURATORS = "Curators"


def update_curator_group() -> Group:
    """Each model's admin says what curators may do with it. Accounts and groups say nothing, so they stay closed."""
    group, _ = Group.objects.get_or_create(name=CURATORS)
    for model, model_admin in admin.site._registry.items():
        names = [f"{action}_{model._meta.model_name}" for action in getattr(model_admin, "curator_permissions", ())]
        group.permissions.add(
            *Permission.objects.filter(content_type__app_label=model._meta.app_label, codename__in=names)
        )
    return group
