"""The site's own settings, with a throwaway data folder and a quick password hash."""

import os
import tempfile

from tests.run_folder import RUN_FOLDER

for name in [name for name in os.environ if name.startswith("LEVELBOOK_")]:
    del os.environ[name]
os.environ["LEVELBOOK_DATA"] = tempfile.mkdtemp(prefix="data-", dir=RUN_FOLDER)

from campaigns.site.settings import *  # noqa: E402, F403
from campaigns.site.settings import DATA_FOLDER, DATABASE_URL, DATABASES  # noqa: E402

# A file, not memory, so that racing threads meet the same locks as in production.
if not DATABASE_URL:
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
SECRET_KEY = "for the tests alone"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test client would first index every static file.
WHITENOISE_AUTOREFRESH = True
