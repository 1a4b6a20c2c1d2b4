from datetime import timedelta
from typing import Any, ClassVar
from uuid import UUID, uuid4

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import PermissionsMixin
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models.functions import Lower
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from core.accounts.names import MAX_NAME, NAME_RULE, fold_name, normalize_name, read_as, skeleton, validate_name
from core.guards.exceptions import RefusedError
from core.signals import players_changed
from core.text import isolate

NAME_TAKEN = gettext_lazy("Somebody has that name already.")
NAME_LOOKS_TAKEN = gettext_lazy("That name looks just like one that somebody has already. Choose another.")
NAME_REMOVED = gettext_lazy("A curator has taken that name out of use. Choose another.")


class UserManager(DjangoUserManager["User"]):
    def get_queryset(self) -> models.QuerySet["User"]:
        # So that the query which loads a session's user also says when they last played.
        return super().get_queryset().select_related("player")

    def named(self, name: str) -> models.QuerySet["User"]:
        return self.filter(folded_name=fold_name(name))

    def known_as(self, name: str) -> "User | None":
        """The account that has this name, or else the one from which a curator took it."""
        return self.named(name).first() or self.filter(removed_names__name=fold_name(name)).first()

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def create_superuser(self, username: str, *args: Any, **kwargs: Any) -> "User":
        self.model(username=username).clean()  # the command checks only the name's field
        return super().create_superuser(username, *args, **kwargs)


class User(AbstractBaseUser, PermissionsMixin):
    username = models.CharField(
        pgettext_lazy("account", "name"),
        max_length=MAX_NAME,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
        help_text=NAME_RULE,
    )
    # `save` derives these from the name, because the databases fold differently outside ASCII.
    folded_name = models.TextField(editable=False)
    skeleton = models.TextField(editable=False)
    twin = models.BigIntegerField(default=0, db_default=0, editable=False)  # for older releases' look-alikes
    email = models.EmailField(gettext_lazy("e-mail"), blank=True)
    email_confirmed = models.BooleanField("e-mail confirmed", default=False, db_default=False, editable=False)
    recovery = models.CharField(max_length=64, blank=True, editable=False)
    first_browser = models.UUIDField(null=True, editable=False)  # the guest who signed up, should they do so again
    # The name that a curator took, until the player has kept the new one or chosen another.
    renamed_from = models.CharField(max_length=20, default="", db_default="", editable=False)
    # Only a card account, which a teacher made, has these three. `card` is a hash, and `username` is made up.
    pupil_name = models.CharField(max_length=60, default="", db_default="", editable=False)  # the real one
    card = models.CharField(max_length=64, null=True, unique=True, editable=False)  # noqa: DJ001 (nulls do not clash)
    made_by = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="pupils")
    may_keep = models.BooleanField(default=False, db_default=False, editable=False)  # as their own, says the teacher
    # A card account's copy of `League.language`, so that a move needs no query for it.
    class_language = models.CharField(max_length=10, default="", db_default="", editable=False)
    is_staff = models.BooleanField("may enter the admin", default=False)
    is_active = models.BooleanField("may sign in", default=True)
    date_joined = models.DateTimeField(default=timezone.now, db_index=True)
    sessions = models.ManyToManyField("sessions.Session", editable=False, related_name="users")

    objects: ClassVar[UserManager] = UserManager()
    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["folded_name"], name="one_name_however_typed"),
            models.UniqueConstraint(fields=["skeleton", "twin"], name="no_new_look_alikes"),
        ]
        indexes = [models.Index(Lower("email"), name="email_in_any_case")]

    def __str__(self) -> str:
        return isolate(self.username)

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        fields = kwargs.get("update_fields")
        if fields is None or "username" in fields:
            self._derive_keys()
            kwargs["update_fields"] = fields and [*fields, "folded_name", "skeleton", "twin"]
        if self._state.adding:
            super().save(*args, **kwargs)
            Player.objects.create(user=self, private=self.is_pupil)
            return
        player = Player.lock_account(self)  # Django would store a deleted account again
        differs = User.objects.filter(pk=self.pk).exclude(is_active=self.is_active)
        changes_is_active = (fields is None or "is_active" in fields) and differs.exists()
        super().save(*args, **kwargs)
        if changes_is_active:
            players_changed.send(Player, players=[player])

    def _derive_keys(self) -> None:
        if skeleton(self.username) != self.skeleton:
            self.skeleton, self.twin = skeleton(self.username), 0
        self.folded_name = fold_name(self.username)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return normalize_name(username)

    def clean(self) -> None:
        super().clean()
        if problem := self.name_problem(self.username, RemovedName.objects.all()):
            raise ValidationError({"username": problem})

    def name_problem(self, name: str, removed: models.QuerySet["RemovedName"]) -> StrOrPromise:
        """Why this account cannot have a name that is well formed, or "" if it can."""
        others, looks = User.objects.exclude(pk=self.pk), skeleton(name)
        if others.filter(folded_name=fold_name(name)).exists():
            return NAME_TAKEN
        if removed.filter(name=fold_name(name)).exists():
            return NAME_REMOVED
        if looks == self.skeleton:
            return ""  # an account keeps the look that it has
        if others.filter(models.Q(skeleton=looks) | models.Q(folded_name=read_as(name))).exists():
            return NAME_LOOKS_TAKEN
        if removed.filter(models.Q(skeleton=looks) | models.Q(name=read_as(name))).exists():
            return NAME_REMOVED
        return ""

    @property
    def is_pupil(self) -> bool:
        return bool(self.pupil_name)

    @property
    def needs_to_confirm_email(self) -> bool:
        return settings.SENDS_MAIL and bool(self.email) and not self.email_confirmed


class RemovedName(models.Model):
    """A name that a curator took from an account. It outlives the account, so that nobody signs up with it."""

    name = models.CharField(max_length=60, unique=True, editable=False)  # folded, which can lengthen it
    skeleton = models.TextField(db_index=True, editable=False)
    user = models.ForeignKey(User, models.SET_NULL, null=True, editable=False, related_name="removed_names")
    removed = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name


class Player(models.Model):
    """The owner of everything that is played or saved. A guest has no row until there is something to own."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, editable=False)
    seen = models.DateTimeField("last played", null=True, editable=False, db_index=True)
    private = models.BooleanField("keeps their name off public boards", default=False)
    hidden = models.BooleanField("hidden by a curator", default=False)
    last_guest = models.UUIDField(null=True, editable=False, db_index=True)  # the guest whom this account last adopted

    def __str__(self) -> str:
        return str(self.user) if self.user else f"Guest {self.id.hex[:6]}"

    @classmethod
    def lock(cls, id: UUID) -> "Player":
        """Every write to a player's rows begins here, so two of them never interleave."""
        player, is_new = cls.objects.select_for_update().get_or_create(id=id)
        just_now = timezone.now() - timedelta(minutes=1)
        # The request left before a sign-in replaced the guest's cookie, so nobody could find what it stored.
        if is_new and cls.objects.filter(last_guest=id, user__last_login__gt=just_now).exists():
            reason = _("You signed in just now in another tab, so that was not saved for the guest. Try again.")
            raise RefusedError(409, _("You have just signed in"), reason, retry_after=1)
        return player

    @classmethod
    def lock_account(cls, user: User) -> "Player":
        """Like `lock`, for an account, which may have been deleted since its session was read."""
        player = cls.objects.select_for_update().filter(user=user).first()
        if player is None:
            raise RefusedError(409, _("No account"), _("This account has just been deleted."))
        return player

    @classmethod
    def lock_existing(cls, **lookup: Any) -> list["Player"]:
        """Like `lock`, where a player may be gone and must not be made again."""
        return list(cls.objects.select_for_update().filter(**lookup).order_by("pk"))

    @property
    def listed(self) -> bool:
        return not (self.private or self.hidden) and self.user is not None and self.user.is_active


@transaction.atomic
def set_visibility(id: UUID, **flags: bool) -> bool:
    """Sets `private` or `hidden`, and has the leaderboards follow. Returns whether that changed anything."""
    Player.lock_existing(pk=id)
    if not Player.objects.filter(pk=id).exclude(**flags).update(**flags):
        return False
    players_changed.send(Player, players=[Player.objects.get(pk=id)])
    return True


@transaction.atomic
def rename_by_curator(user_id: int, name: str) -> str:
    """Nobody may take the old name afterwards, and its owner is told. Returns it, or "" if nothing changed."""
    Player.lock_existing(user=user_id)
    user = User.objects.filter(pk=user_id).exclude(username=name).first()
    if user is None:
        return ""
    old = user.username
    RemovedName.objects.update_or_create(name=fold_name(old), defaults={"user": user, "skeleton": user.skeleton})
    RemovedName.objects.filter(name=fold_name(name)).delete()  # it is being given back, or only its case changes
    # A player who has not yet seen an earlier change still knows themselves by the name before that.
    known_as = user.renamed_from or old
    user.username, user.renamed_from = name, "" if known_as == name else known_as
    user.save(update_fields=["username", "renamed_from"])
    return old


@transaction.atomic
def delete_accounts(users: models.QuerySet[User]) -> None:
    # Locked before Django lists what they own, so that they add nothing to it meanwhile.
    Player.lock_existing(user__in=users)
    users.delete()


@receiver(post_save, sender=Session)
def _link_session(instance: Session, **kwargs: Any) -> None:
    """Django notes whose a session is only inside its data, which no query can search."""
    user_id = instance.get_decoded().get(auth.SESSION_KEY)
    if user_id and (user := User.objects.filter(pk=user_id).first()):
        user.sessions.add(instance)


@receiver(pre_delete, sender=User)
def _end_sessions(instance: User, **kwargs: Any) -> None:
    instance.sessions.all().delete()
