from django.db import migrations


class Migration(migrations.Migration):
    """Renames the class alone: the table keeps its name."""

    dependencies = [("towers", "0001_initial")]

    operations = [
        migrations.AlterModelTable("Seal", "towers_seal"),
        migrations.RenameModel("Seal", "FrozenPlan"),
    ]
