from itertools import islice

from django.apps.registry import Apps
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def link_sessions(apps: Apps, schema_editor: object) -> None:
    """Notes whose each session is, and ends those that deleted accounts left behind."""
    users, sessions = apps.get_model("accounts", "User"), apps.get_model("sessions", "Session").objects
    link, store, orphans = users.sessions.through, SessionStore(), []
    rows = sessions.values_list("session_key", "session_data").iterator()
    while batch := list(islice(rows, 500)):
        owners = {key: int(user) for key, data in batch if (user := store.decode(data).get(SESSION_KEY))}
        living = set(users.objects.filter(pk__in=owners.values()).values_list("pk", flat=True))
        link.objects.bulk_create(link(user_id=user, session_id=key) for key, user in owners.items() if user in living)
        orphans += [key for key, user in owners.items() if user not in living]
    for key in orphans:
        sessions.filter(pk=key).delete()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_sessions_and_confirmed_email")]

    operations = [migrations.RunPython(link_sessions, migrations.RunPython.noop)]
