import os
from contextlib import closing

import pytest

# These take minutes, and need Selenium and a display. `.ci/browsers` sees to both.
collect_ignore_glob = [] if os.environ.get("FIELDLEX_ENGINES") else ["*.py"]


@pytest.fixture(params=os.environ.get("FIELDLEX_ENGINES", "").split())
def phone(request, lease, tmp_path):
    from tests.engines.phone import Phone

    with closing(Phone(request.param, tmp_path / "profile", lease)) as phone:
        yield phone
