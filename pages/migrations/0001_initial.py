from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="OwnerText",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "page",
                    models.CharField(
                        choices=[("privacy", "What we store"), ("terms", "Terms of use")], max_length=20, unique=True
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        help_text="Plain text, shown as you type it. An empty line begins a new paragraph. HTML has no effect.",
                        max_length=30000,
                    ),
                ),
            ],
            options={
                "verbose_name": "owner’s text",
            },
        ),
    ]
