from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_removed_names"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="email_confirmed",
            field=models.BooleanField(db_default=False, default=False, editable=False, verbose_name="e-mail confirmed"),
        ),
        migrations.AddField(
            model_name="user",
            name="sessions",
            field=models.ManyToManyField(editable=False, related_name="users", to="sessions.session"),
        ),
    ]
