from django.apps.registry import Apps
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def forget_codes(apps: Apps, schema_editor: object) -> None:
    """A code waited in the session, as plain text, until its page was opened."""
    sessions, store, cleaned = apps.get_model("sessions", "Session").objects, SessionStore(), {}
    for key, encoded in sessions.values_list("session_key", "session_data").iterator():
        data = store.decode(encoded)
        if data.pop("recovery_code", None):
            cleaned[key] = store.encode(data)
    for key, encoded in cleaned.items():
        sessions.filter(session_key=key).update(session_data=encoded)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(forget_codes, migrations.RunPython.noop)]
