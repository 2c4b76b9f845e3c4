"""Maps an entry's `icon` field to an image in the project's icon folder, and to that image's path on the site."""

from pathlib import Path

from ...host.icons import icon_files, icon_name
from .filenames import digest, hashed_stem

ICON_FOLDER = "assets/icons/"


def unnamed_icon(icon: str) -> str:
    """Another value for an `icon` field, which finds the same image but leaves its name out of the path."""
    return digest(icon_name(icon))


class Icons:
    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        files = icon_files(folder) if folder else {}
        files |= {unnamed_icon(name): file for name, file in files.items()}
        self._paths = {name: ICON_FOLDER + hashed_stem(name) + file.suffix.lower() for name, file in files.items()}
        self._files = {self._paths[name]: file for name, file in files.items()}

    def path(self, icon: object) -> str:
        """Empty where there is no such image."""
        return self._paths.get(icon_name(icon), "") if isinstance(icon, str) else ""

    def read(self, path: str) -> bytes:
        """The image behind a path that `path` gave."""
        return self._files[path].read_bytes()
