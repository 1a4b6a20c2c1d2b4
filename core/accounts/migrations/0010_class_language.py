from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_names_in_any_script")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="class_language",
            field=models.CharField(db_default="", default="", editable=False, max_length=10),
        ),
    ]
