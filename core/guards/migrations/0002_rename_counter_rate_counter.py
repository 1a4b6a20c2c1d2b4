from django.db import migrations


class Migration(migrations.Migration):
    """Renames the class alone: the table keeps its name."""

    dependencies = [("guards", "0001_initial")]

    operations = [
        migrations.AlterModelTable("Counter", "guards_counter"),
        migrations.RenameModel("Counter", "RateCounter"),
    ]
