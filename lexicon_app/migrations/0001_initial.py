import uuid

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=64)),
                ("made", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Project",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=120)),
                ("language", models.CharField(blank=True, max_length=120)),
                (
                    "language_tag",
                    models.CharField(
                        default="und",
                        max_length=40,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*\\Z",
                                "Enter a language tag such as fr, mdw or mdw-fonipa.",
                            )
                        ],
                    ),
                ),
                (
                    "gloss_tag",
                    models.CharField(
                        default="en",
                        max_length=40,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*\\Z",
                                "Enter a language tag such as fr, mdw or mdw-fonipa.",
                            )
                        ],
                    ),
                ),
                ("inventory_choices", models.JSONField(default=dict)),
                ("mappings", models.JSONField(default=dict)),
                ("correspondences", models.JSONField(default=list)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("stamp", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("lexicon", "Lexicon"),
                            ("trial", "Trial"),
                            ("tuning", "Tuning"),
                            ("spelling", "Spelling"),
                        ],
                        default="lexicon",
                        max_length=12,
                    ),
                ),
                ("number", models.PositiveIntegerField(null=True)),
                ("model", models.CharField(default="joint", max_length=20)),
                ("options", models.JSONField(default=dict)),
                ("seed", models.PositiveIntegerField(default=0)),
                ("version", models.CharField(blank=True, max_length=20)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("snapshot", models.CharField(blank=True, max_length=64)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("attempt", models.PositiveSmallIntegerField(default=0)),
                ("heartbeat", models.PositiveIntegerField(default=0)),
                ("stage", models.CharField(blank=True, max_length=80)),
                ("progress", models.FloatField(default=0)),
                ("seconds_left", models.PositiveIntegerField(null=True)),
                ("error", models.TextField(blank=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("seconds", models.FloatField(null=True)),
                ("sentence_count", models.PositiveIntegerField(default=0)),
                ("word_count", models.PositiveIntegerField(default=0)),
                ("entry_count", models.PositiveIntegerField(default=0)),
                ("warning", models.TextField(blank=True)),
                ("trace", models.JSONField(default=list)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to="lexicon_app.project",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("name", models.CharField(max_length=200, primary_key=True, serialize=False)),
                ("seen", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "role",
                    models.CharField(
                        choices=[("owner", "Owner"), ("linguist", "Linguist"), ("speaker", "Speaker")],
                        default="owner",
                        max_length=10,
                    ),
                ),
                ("expires", models.DateTimeField()),
                (
                    "project",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="lexicon_app.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("form", models.CharField(max_length=200)),
                ("gloss", models.CharField(max_length=200)),
                ("search_key", models.TextField()),
                ("known", models.BooleanField(default=False)),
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
                ("settled", models.BooleanField(default=False)),
                ("by_hand", models.BooleanField(default=False)),
                ("withdrawn", models.BooleanField(default=False)),
                ("wording", models.CharField(blank=True, max_length=200)),
                ("part_of_speech", models.CharField(blank=True, max_length=40)),
                ("homonym", models.PositiveSmallIntegerField(default=0)),
                ("rank", models.PositiveIntegerField(null=True)),
                ("confidence", models.FloatField(null=True)),
                ("frequency", models.FloatField(null=True)),
                ("loan", models.FloatField(null=True)),
                (
                    "corrects",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="corrections",
                        to="lexicon_app.entry",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="merged",
                        to="lexicon_app.entry",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="lexicon_app.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Corpus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("file", models.FileField(blank=True, upload_to="")),
                ("translations_file", models.FileField(blank=True, upload_to="")),
                ("format", models.CharField(max_length=40)),
                ("mapping", models.JSONField(default=dict)),
                ("chosen_reading", models.JSONField(default=dict)),
                ("detected_reading", models.JSONField(default=dict)),
                ("skipped", models.JSONField(default=list)),
                ("size", models.PositiveIntegerField(default=0)),
                ("translated", models.PositiveIntegerField(default=0)),
                ("withdrawn", models.BooleanField(default=False)),
                ("updated", models.DateTimeField(auto_now=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corpora",
                        to="lexicon_app.project",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Comparison",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("confusions", models.JSONField(null=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comparisons",
                        to="lexicon_app.project",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Recording",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("key", models.CharField(max_length=255)),
                ("file", models.FileField(upload_to="")),
                ("duration_ms", models.BigIntegerField()),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recordings",
                        to="lexicon_app.project",
                    ),
                ),
            ],
            options={
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="trial",
                        serialize=False,
                        to="lexicon_app.run",
                    ),
                ),
                ("oracle", models.BooleanField(default=False)),
                ("size", models.PositiveIntegerField(null=True)),
                ("error_rate", models.FloatField(default=0)),
                ("scores", models.JSONField(default=dict)),
            ],
            options={
                "ordering": ["run_id"],
            },
        ),
        migrations.CreateModel(
            name="Tuning",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="tuning",
                        serialize=False,
                        to="lexicon_app.run",
                    ),
                ),
                ("rounds", models.PositiveSmallIntegerField()),
                ("size", models.PositiveIntegerField()),
                ("measure", models.CharField(max_length=20)),
                ("scores", models.JSONField(default=list)),
                ("options", models.JSONField(default=dict)),
            ],
            options={
                "ordering": ["-run_id"],
            },
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.PositiveIntegerField()),
                ("score", models.FloatField()),
                ("confidence", models.FloatField()),
                ("frequency", models.FloatField()),
                ("loan", models.FloatField(default=0)),
                ("occurrences", models.TextField(blank=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposals",
                        to="lexicon_app.entry",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposals",
                        to="lexicon_app.run",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="project",
            name="current_run",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="lexicon_app.run",
            ),
        ),
        migrations.CreateModel(
            name="FoundWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.PositiveIntegerField()),
                ("form", models.TextField()),
                ("frequency", models.PositiveIntegerField()),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="words",
                        to="lexicon_app.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Spelling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("form", models.CharField(max_length=200)),
                ("text", models.CharField(max_length=400)),
                ("predicted", models.BooleanField()),
                ("typed", models.BooleanField(default=False)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spellings",
                        to="lexicon_app.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SpellingPair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.CharField(max_length=255)),
                ("phonemes", models.TextField()),
                ("spelling", models.TextField()),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spelling_pairs",
                        to="lexicon_app.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("file", models.FileField(upload_to="")),
                ("format", models.CharField(max_length=40)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to="lexicon_app.project",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Utterance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("source_id", models.TextField(blank=True)),
                ("transcription", models.TextField()),
                ("translation", models.TextField(blank=True)),
                ("spelling", models.TextField(blank=True)),
                ("speaker", models.TextField(blank=True)),
                ("start_ms", models.BigIntegerField(null=True)),
                ("end_ms", models.BigIntegerField(null=True)),
                ("recording", models.TextField(blank=True)),
                ("appended", models.BooleanField(default=False)),
                ("uploaded_as", models.JSONField(null=True)),
                ("hand_cuts", models.JSONField(null=True)),
                ("cuts_outdated", models.BooleanField(default=False)),
                ("search_key", models.TextField()),
                (
                    "corpus",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="utterances",
                        to="lexicon_app.corpus",
                    ),
                ),
            ],
            options={
                "ordering": ["corpus_id", "position"],
            },
        ),
        migrations.CreateModel(
            name="Reference",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("transcription", models.TextField()),
                ("translation", models.TextField(blank=True)),
                ("words", models.TextField()),
                ("links", models.TextField(blank=True)),
                (
                    "utterance",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reference",
                        to="lexicon_app.utterance",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Parse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("words", models.TextField()),
                ("links", models.TextField(blank=True)),
                ("doubt", models.FloatField(default=0)),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parses",
                        to="lexicon_app.run",
                    ),
                ),
                (
                    "utterance",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parses",
                        to="lexicon_app.utterance",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WithdrawnVoice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="withdrawn_voices",
                        to="lexicon_app.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WordList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("file", models.FileField(upload_to="")),
                ("size", models.PositiveIntegerField(default=0)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="word_lists",
                        to="lexicon_app.project",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="KnownWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("listed_form", models.CharField(max_length=200)),
                ("form", models.CharField(max_length=200)),
                ("gloss", models.CharField(blank=True, max_length=200)),
                ("part_of_speech", models.TextField(blank=True)),
                ("spelling", models.TextField(blank=True)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="known_words",
                        to="lexicon_app.project",
                    ),
                ),
                (
                    "word_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="words",
                        to="lexicon_app.wordlist",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="NamedVoice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="named_voices",
                        to="lexicon_app.project",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("project", "name"), name="voice_named_once")],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("owner", "Owner"), ("linguist", "Linguist"), ("speaker", "Speaker")],
                        max_length=10,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="lexicon_app.project",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "project"), name="one_role_a_member"),
                    models.CheckConstraint(
                        condition=models.Q(("role__in", ["owner", "linguist", "speaker"])), name="known_role"
                    ),
                ],
            },
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["project", "rank"], name="lexicon_app_project_b28dbd_idx"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["project", "status", "rank"], name="lexicon_app_project_5210ec_idx"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["project", "gloss"], name="lexicon_app_project_f2956b_idx"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                models.F("project"), models.Func("frequency", function="-"), name="entries_by_frequency"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("merged_into", None), ("withdrawn", False)),
                fields=["project", "status", "known", "confidence"],
                name="entries_tally",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("merged_into__isnull", False)),
                fields=["merged_into"],
                name="entries_merged",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("project", "form", "gloss"), name="one_entry_a_pair"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("project", "uuid"), name="one_entry_a_uuid"),
        ),
        migrations.AddConstraint(
            model_name="corpus",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="one_corpus_a_name"),
        ),
        migrations.AddConstraint(
            model_name="comparison",
            constraint=models.UniqueConstraint(fields=("project", "number"), name="one_comparison_a_number"),
        ),
        migrations.AddConstraint(
            model_name="recording",
            constraint=models.UniqueConstraint(fields=("project", "key"), name="one_recording_a_name"),
        ),
        migrations.AddField(
            model_name="trial",
            name="comparison",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="trials",
                to="lexicon_app.comparison",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(fields=("project", "number"), name="one_run_a_number"),
        ),
        migrations.AddConstraint(
            model_name="proposal",
            constraint=models.UniqueConstraint(fields=("run", "rank"), name="one_proposal_a_rank"),
        ),
        migrations.AddConstraint(
            model_name="proposal",
            constraint=models.UniqueConstraint(fields=("run", "entry"), name="one_proposal_an_entry"),
        ),
        migrations.AddConstraint(
            model_name="foundword",
            constraint=models.UniqueConstraint(fields=("run", "rank"), name="one_word_a_rank"),
        ),
        migrations.AddIndex(
            model_name="spelling",
            index=models.Index(
                condition=models.Q(("typed", True)), fields=["project"], name="spellings_typed"
            ),
        ),
        migrations.AddConstraint(
            model_name="spelling",
            constraint=models.UniqueConstraint(fields=("project", "form"), name="one_spelling_a_form"),
        ),
        migrations.AddIndex(
            model_name="utterance",
            index=models.Index(
                fields=["corpus", "position", "speaker", "id"], name="lexicon_app_corpus__86f303_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="utterance",
            index=models.Index(fields=["corpus", "source_id"], name="lexicon_app_corpus__4b56db_idx"),
        ),
        migrations.AddIndex(
            model_name="utterance",
            index=models.Index(
                condition=models.Q(("hand_cuts__isnull", False)),
                fields=["corpus", "position"],
                name="utterances_cut",
            ),
        ),
        migrations.AddIndex(
            model_name="parse",
            index=models.Index(fields=["run", "-doubt"], name="lexicon_app_run_id_8136a9_idx"),
        ),
        migrations.AddConstraint(
            model_name="parse",
            constraint=models.UniqueConstraint(fields=("run", "number"), name="one_parse_a_number"),
        ),
        migrations.AddConstraint(
            model_name="withdrawnvoice",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="voice_withdrawn_once"),
        ),
        migrations.AddConstraint(
            model_name="wordlist",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="one_word_list_a_name"),
        ),
        migrations.AddIndex(
            model_name="knownword",
            index=models.Index(fields=["project", "form"], name="lexicon_app_project_9eb228_idx"),
        ),
    ]
