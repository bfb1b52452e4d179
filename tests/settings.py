import os
import tempfile

import dj_database_url

# Never the developer's own data, database or queue.
_folder = tempfile.TemporaryDirectory(prefix="fieldlex-test-", ignore_cleanup_errors=True)
os.environ["FIELDLEX_DATA_DIR"] = _folder.name
for _name in ("DATABASE_URL", "REDIS_URL", "FIELDLEX_URL"):
    os.environ.pop(_name, None)

from lexicon_app.settings import *  # noqa: E402, F403
from lexicon_app.settings import DATA_DIR, DATABASES  # noqa: E402

DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # a file, as threads share it
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
if _url := os.environ.get("FIELDLEX_TEST_DATABASE"):
    DATABASES["default"] = dj_database_url.parse(_url)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RUN_THREADS = 1
