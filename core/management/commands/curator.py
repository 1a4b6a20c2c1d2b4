from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from core.accounts.admin import update_curator_group
from core.accounts.models import User
from core.operations.startup import require_database


class Command(BaseCommand):
    help = "Let an account into the admin as a curator. Example: curator NAME"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="an account that has signed up on the site")
        parser.add_argument("--remove", action="store_true", help="take the right away again")

    def handle(self, name: str, remove: bool, **options: Any) -> None:
        require_database()
        user = User.objects.named(name).first()
        if user is None:
            raise CommandError(f"There is no account called “{name}”. Sign up on the site first.")
        if user.is_pupil:
            raise CommandError(f"“{name}” is a pupil’s card account, which cannot be a curator.")
        group = update_curator_group()
        if remove:
            user.groups.remove(group)
        else:
            user.groups.add(group)
        user.is_staff = not remove or user.is_superuser
        user.save(update_fields=["is_staff"])
        self.stdout.write(f"{user} is {'not a curator' if remove else 'a curator, and signs in at /admin/'}.")
