import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lexicon_app", "0006_word_list_notes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex("entry", "entries_tally"),
        migrations.RemoveIndex("entry", "entries_merged"),
        migrations.RenameField("entry", "by_hand", "held"),
        migrations.RenameField("entry", "merged_into", "replaced_by"),
        migrations.AddField(
            model_name="entry",
            name="decision",
            field=models.CharField(
                blank=True,
                choices=[
                    ("unjudged", "Unjudged"),
                    ("confirmed", "Confirmed"),
                    ("rejected", "Rejected"),
                    ("disputed", "Disputed"),
                    ("ambiguous", "Ambiguous"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="sense_confidence",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="sense_rank",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="speakers_status",
            field=models.CharField(
                choices=[
                    ("unjudged", "Unjudged"),
                    ("confirmed", "Confirmed"),
                    ("rejected", "Rejected"),
                    ("disputed", "Disputed"),
                    ("ambiguous", "Ambiguous"),
                ],
                default="unjudged",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="suggested",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="tokens",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="parse",
            name="glosses",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="run",
            name="affixes",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="run",
            name="lexeme_count",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="run",
            name="seen",
            field=models.ManyToManyField(related_name="+", to="lexicon_app.entry"),
        ),
        migrations.AddField(
            model_name="spelling",
            name="search_key",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="entry",
            name="replaced_by",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="replaces",
                to="lexicon_app.entry",
            ),
        ),
        migrations.CreateModel(
            name="Attestation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("voice", models.TextField(blank=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lexicon_app.corpus"
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attestations",
                        to="lexicon_app.entry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Lexeme",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("citation", models.CharField(max_length=200)),
                ("stem", models.CharField(blank=True, max_length=200)),
                ("homonym", models.PositiveSmallIntegerField(default=0)),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[("", "An ordinary word"), ("name", "A name"), ("loan", "A loanword")],
                        max_length=4,
                    ),
                ),
                ("shown", models.BooleanField(default=False)),
                ("form", models.CharField(blank=True, max_length=200)),
                ("gloss", models.CharField(blank=True, max_length=200)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("unjudged", "Unjudged"),
                            ("confirmed", "Confirmed"),
                            ("rejected", "Rejected"),
                            ("disputed", "Disputed"),
                            ("ambiguous", "Ambiguous"),
                        ],
                        default="unjudged",
                        max_length=10,
                    ),
                ),
                ("known", models.BooleanField(default=False)),
                ("rank", models.PositiveIntegerField(null=True)),
                ("confidence", models.FloatField(null=True)),
                ("frequency", models.PositiveIntegerField(default=0)),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="lexicon_app.lexeme",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lexemes",
                        to="lexicon_app.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("added", "Added by hand"),
                            ("edited", "Edited"),
                            ("merged", "Merged"),
                            ("split", "Split"),
                            ("settled", "Settled"),
                            ("reopened", "Took back the decision"),
                        ],
                        max_length=10,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=1000)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("undone", models.BooleanField(default=False)),
                ("reversible", models.BooleanField(default=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="lexicon_app.project",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("lexemes", models.ManyToManyField(related_name="changes", to="lexicon_app.lexeme")),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="ProposedForm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sense", models.PositiveIntegerField()),
                ("tokens", models.PositiveIntegerField()),
                ("occurrences", models.TextField(blank=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposed_forms",
                        to="lexicon_app.entry",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="forms",
                        to="lexicon_app.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ProposedSense",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.PositiveIntegerField()),
                ("lexeme", models.PositiveIntegerField()),
                ("stem", models.CharField(blank=True, max_length=200)),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[("", "An ordinary word"), ("name", "A name"), ("loan", "A loanword")],
                        max_length=4,
                    ),
                ),
                ("confidence", models.FloatField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lexicon_app.entry"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="senses",
                        to="lexicon_app.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sense",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("definition", models.CharField(blank=True, max_length=2000)),
                ("part_of_speech", models.CharField(blank=True, max_length=40)),
                ("gloss", models.CharField(blank=True, max_length=200)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("unjudged", "Unjudged"),
                            ("confirmed", "Confirmed"),
                            ("rejected", "Rejected"),
                            ("disputed", "Disputed"),
                            ("ambiguous", "Ambiguous"),
                        ],
                        default="unjudged",
                        max_length=10,
                    ),
                ),
                ("known", models.BooleanField(default=False)),
                ("rank", models.PositiveIntegerField(null=True)),
                ("confidence", models.FloatField(null=True)),
                ("examples", models.ManyToManyField(related_name="+", to="lexicon_app.utterance")),
                (
                    "face",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="lexicon_app.entry",
                    ),
                ),
                (
                    "lexeme",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="senses",
                        to="lexicon_app.lexeme",
                    ),
                ),
                (
                    "main",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="lexicon_app.entry",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="senses",
                        to="lexicon_app.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Alteration",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("field", models.CharField(max_length=20)),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="alterations",
                        to="lexicon_app.entry",
                    ),
                ),
                (
                    "change",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="alterations",
                        to="lexicon_app.change",
                    ),
                ),
                (
                    "lexeme",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="alterations",
                        to="lexicon_app.lexeme",
                    ),
                ),
                (
                    "sense",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="alterations",
                        to="lexicon_app.sense",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="sense",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="entries",
                to="lexicon_app.sense",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("replaced_by", None), ("withdrawn", False)),
                fields=["project", "status", "known", "confidence"],
                name="entries_tally",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("replaced_by__isnull", False)),
                fields=["replaced_by"],
                name="entries_replaced",
            ),
        ),
        migrations.AddIndex(
            model_name="lexeme",
            index=models.Index(fields=["project", "rank"], name="lexicon_app_project_00503c_idx"),
        ),
        migrations.AddIndex(
            model_name="lexeme",
            index=models.Index(fields=["project", "form"], name="lexicon_app_project_2aae70_idx"),
        ),
        migrations.AddIndex(
            model_name="lexeme",
            index=models.Index(fields=["project", "gloss"], name="lexicon_app_project_060d75_idx"),
        ),
        migrations.AddIndex(
            model_name="lexeme",
            index=models.Index(fields=["project", "citation"], name="lexicon_app_project_498dfc_idx"),
        ),
        migrations.AddIndex(
            model_name="lexeme",
            index=models.Index(
                models.F("project"), models.Func("frequency", function="-"), name="lexemes_by_frequency"
            ),
        ),
        migrations.AddConstraint(
            model_name="lexeme",
            constraint=models.UniqueConstraint(fields=("project", "uuid"), name="one_lexeme_a_uuid"),
        ),
        migrations.AddConstraint(
            model_name="proposedform",
            constraint=models.UniqueConstraint(fields=("run", "entry"), name="one_sense_an_entry"),
        ),
        migrations.AddConstraint(
            model_name="proposedsense",
            constraint=models.UniqueConstraint(fields=("run", "rank"), name="one_sense_a_rank"),
        ),
        migrations.AddIndex(
            model_name="sense",
            index=models.Index(fields=["project", "rank"], name="lexicon_app_project_589e8b_idx"),
        ),
        migrations.AddIndex(
            model_name="sense",
            index=models.Index(fields=["project", "status", "rank"], name="lexicon_app_project_afcc24_idx"),
        ),
        migrations.AddConstraint(
            model_name="sense",
            constraint=models.UniqueConstraint(fields=("project", "uuid"), name="one_sense_a_uuid"),
        ),
    ]
