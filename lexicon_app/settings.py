"""A laptop needs no settings. A server takes its own from the environment; docs/server.md lists them."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from lexicon_app.storage.data_dir import data_dir, restored_keys, secret_key

PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = data_dir()
REDIS_URL = os.environ.get("REDIS_URL", "")
SITE_URL = os.environ.get("FIELDLEX_URL", "").rstrip("/")
LAN = os.environ.get("FIELDLEX_LAN") == "1"
RUN_THREADS = int(os.environ.get("FIELDLEX_THREADS") or os.cpu_count() or 1)

SECRET_KEY = os.environ.get("SECRET_KEY") or secret_key(DATA_DIR)
SECRET_KEY_FALLBACKS = restored_keys(DATA_DIR)
# A hotspot can give the laptop a new address at any time.
ALLOWED_HOSTS = (
    ["*"] if LAN else ["localhost", "127.0.0.1", "[::1]", urlsplit(SITE_URL).hostname or "localhost"]
)
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "lexicon_app.web.problems.expired_form"
SESSION_COOKIE_NAME = "fieldlex_session"
SESSION_COOKIE_AGE = 90 * 24 * 3600  # a field trip
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SITE_URL.startswith("https:")
if SECURE_SSL_REDIRECT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
    if (url := os.environ.get("DATABASE_URL"))
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "fieldlex.sqlite3", "CONN_MAX_AGE": None}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Without IMMEDIATE, a transaction that reads and then writes fails at once under contention.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-32000;"
        " PRAGMA secure_delete=ON",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "lexicon_app",
    "annotation",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "lexicon_app.web.middleware.content_security_policy",
    "lexicon_app.web.repeats.RepeatMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "lexicon_app.web.middleware.RefusalMiddleware",
]
CACHES = {
    name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": name}
    for name in ("default", "answers")
}
ROOT_URLCONF = "lexicon_app.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "lexicon_app.web.tags",
                "lexicon_app.projects.tags",
            ],
            "libraries": {
                **{name: f"lexicon_app.{name}.tags" for name in ("runs", "archives")},
                **{name: f"annotation.{name}.tags" for name in ("speakers", "judging", "agreement")},
            },
        },
    }
]
FORM_RENDERER = "lexicon_app.web.widgets.Renderer"
# The subjects that add to lower ones' pages, in the order in which their parts appear there.
SLOT_ORDER = [
    "projects",
    "texts",
    "lexicon",
    "runs",
    "spelling",
    "languages",
    "exports",
    "speakers",
    "judging",
    "agreement",
    "research",
    "consent",
    "archives",
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {"BACKEND": "lexicon_app.storage.files.ContentStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
MEDIA_ROOT = DATA_DIR / "files"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 20_000
FILE_UPLOAD_HANDLERS = ["lexicon_app.web.uploads.SpoolHandler"]

LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "projects"
SPEAKER_HOME = "judge"  # where a project opens for a member who only judges
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("fr", "Français"),
    ("es", "Español"),
    ("pt", "Português"),
    ("id", "Bahasa Indonesia"),
]
LOCALE_PATHS = [PACKAGE.parent / "annotation" / "locale"]  # where makemessages puts the templates' text
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "lexicon_app.projects.api.authentication.HashedTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "lexicon_app.web.paging.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "lexicon_app.web.api.explain",
}
SPECTACULAR_SETTINGS = {
    "ENUM_NAME_OVERRIDES": {
        "EntryStatusEnum": "lexicon_app.models.entries.Entry.Status",
        "LexemeKindEnum": "lexicon_app.models.lexemes.Lexeme.Kind",
    },
    "TITLE": "Fieldlex",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": r"/api/v1(/projects/\{project_id\}(?=/.))?",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
}

RUN_JOBS = {
    "lexicon": "lexicon_app.runs.job.compute",
    "spelling": "lexicon_app.spelling.job.compute",
    "trial": "lexicon_app.research.jobs.compute_trial",
    "tuning": "lexicon_app.research.jobs.compute_tuning",
}
FOLLOW_UPS = {
    "adopt run": "lexicon_app.runs.lifecycle.adopt_current_run",
    "remove text": "lexicon_app.texts.editing.finish_removing",
    "reread known words": "lexicon_app.texts.word_lists.reread_known_words",
    "mark known entries": "lexicon_app.texts.word_lists.mark_known",
    "prepare senses": "lexicon_app.languages.senses.prepare_senses",
    "change places": "lexicon_app.languages.switching.change_places",
    "resume senses": "lexicon_app.languages.senses.resume_senses",
    "stow translations": "lexicon_app.languages.texts.stow_translations",
    "take translations": "lexicon_app.languages.texts.take_translations",
    "read glosses": "lexicon_app.languages.texts.read_glosses",
    "rename language": "lexicon_app.languages.retagging.rename_keys",
    "forget entries": "lexicon_app.lexicon.forgetting.forget_deleted_entries",
    "follow evidence": "annotation.consent.evidence.follow_evidence",
    "recount words": "annotation.consent.evidence.recount_words",
    "recount verdicts": "annotation.consent.withdrawing.recount_verdicts",
    "erase text": "annotation.consent.erasing.finish_erasing_text",
    "erase voice": "annotation.consent.erasing.finish_erasing_voice",
    "erase traces": "annotation.consent.erasing.erase_traces",
}
CELERY_BROKER_URL = REDIS_URL
CELERY_TASK_IGNORE_RESULT = True
# Together these keep a busy worker from holding a run that an idle one could take.
CELERY_WORKER_DISABLE_PREFETCH = True  # not late acks: one that finds Redis gone crashes the worker
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BROKER_CONNECTION_MAX_RETRIES = None

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
