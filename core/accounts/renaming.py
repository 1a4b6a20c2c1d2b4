"""A curator's change to somebody's name."""

from django.db import transaction

from core.accounts.models import Player, RemovedName, User


@transaction.atomic
def rename_by_curator(user_id: int, name: str) -> str:
    """Nobody may take the old name afterwards, and its owner is told. Returns it, or "" if nothing changed."""
    Player.lock_existing(user=user_id)
    user = User.objects.filter(pk=user_id).exclude(username=name).first()
    if user is None:
        return ""
    old = user.username
    RemovedName.objects.update_or_create(name=old.lower(), defaults={"user": user})
    RemovedName.objects.filter(name=name.lower()).delete()  # it is being given back, or only its case changes
    # A player who has not yet seen an earlier change still knows themselves by the name before that.
    known_as = user.renamed_from or old
    User.objects.filter(pk=user_id).update(username=name, renamed_from="" if known_as == name else known_as)
    return old
