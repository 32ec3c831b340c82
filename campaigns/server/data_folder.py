"""The folder that holds the SQLite database and the secret key."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

from campaigns.server.environment import SettingError


class DataFolderError(SettingError):
    def __init__(self, folder: Path, cause: str | None) -> None:
        super().__init__(
            f"Levelbook can't keep its data in {folder}: {cause}. Set LEVELBOOK_DATA to another folder."
        )


def use_demo_folder() -> None:
    """Keep the demo apart from the real site, unless a folder was chosen. Call it before settings load."""
    if not os.environ.get("LEVELBOOK_DATA"):
        os.environ["LEVELBOOK_DATA"] = str(user_data_path("levelbook-demo"))


def open_data_folder() -> Path:
    folder = Path(os.environ.get("LEVELBOOK_DATA") or user_data_path("levelbook")).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise DataFolderError(folder, error.strerror) from None
    return folder


def secret_key(folder: Path) -> str:
    """Return the secret key stored in the folder, creating it on first use."""
    file = folder / "secret_key"
    try:
        if not file.exists():
            with open(file, "a", opener=lambda path, flags: os.open(path, flags, 0o600)) as new:
                new.write(secrets.token_urlsafe(48) + "\n")
        # If two first starts raced, each added a line, and both use the first.
        key = file.read_text().partition("\n")[0]
    except OSError as error:
        raise DataFolderError(folder, error.strerror) from None
    if not key:
        raise DataFolderError(
            folder, "its secret_key file is empty, and deleting that file would make a new key"
        )
    return key
