from django.db import migrations


class Migration(migrations.Migration):
    """Renames the class alone: the table keeps its name."""

    dependencies = [("core", "0001_initial")]

    operations = [
        migrations.AlterModelTable("Mark", "core_mark"),
        migrations.RenameModel("Mark", "SiteState"),
    ]
