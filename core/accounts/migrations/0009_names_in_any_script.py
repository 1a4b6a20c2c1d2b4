from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.functions import RowNumber

from core.accounts.names import fold_name, skeleton, validate_name


def derive_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Of accounts that already look alike, all but the oldest become twins, so that each keeps its name."""
    users, removed = apps.get_model("accounts", "User").objects, apps.get_model("accounts", "RemovedName").objects
    # `bulk_update` takes many times as long, and the site is closed meanwhile.
    with schema_editor.connection.cursor() as cursor:
        last = -1
        while batch := list(users.filter(pk__gt=last).order_by("pk").values_list("pk", "username")[:2000]):
            keys = [(fold_name(name), skeleton(name), pk) for pk, name in batch]
            cursor.executemany("UPDATE accounts_user SET folded_name = %s, skeleton = %s WHERE id = %s", keys)
            last = batch[-1][0]
    for pk, name in removed.values_list("pk", "name").iterator():
        removed.filter(pk=pk).update(skeleton=skeleton(name))
    placed = users.annotate(place=models.Window(RowNumber(), partition_by="skeleton", order_by="pk"))
    users.filter(pk__in=placed.filter(place__gt=1).values("pk")).update(twin=models.F("pk"))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_may_keep")]

    operations = [
        migrations.RemoveConstraint("user", "one_name_in_any_case"),
        migrations.AlterField(
            "user",
            "username",
            models.CharField(
                error_messages={"unique": "Somebody has that name already."},
                help_text="2 to 20 letters of any alphabet, digits, hyphens, apostrophes or underscores.",
                max_length=20,
                unique=True,
                validators=[validate_name],
                verbose_name="name",
            ),
        ),
        migrations.AddField(
            "user", "folded_name", models.TextField(default="", editable=False), preserve_default=False
        ),
        migrations.AddField("user", "skeleton", models.TextField(default="", editable=False), preserve_default=False),
        migrations.AddField("user", "twin", models.BigIntegerField(db_default=0, default=0, editable=False)),
        migrations.AlterField("removedname", "name", models.CharField(editable=False, max_length=60, unique=True)),
        migrations.AddField(
            "removedname",
            "skeleton",
            models.TextField(db_index=True, default="", editable=False),
            preserve_default=False,
        ),
        migrations.RunPython(derive_keys, migrations.RunPython.noop),
        migrations.AddConstraint(
            "user", models.UniqueConstraint(fields=["folded_name"], name="one_name_however_typed")
        ),
        migrations.AddConstraint(
            "user", models.UniqueConstraint(fields=["skeleton", "twin"], name="no_new_look_alikes")
        ),
    ]
