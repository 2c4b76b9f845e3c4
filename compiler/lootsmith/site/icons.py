"""An entry's `icon` goes in, and its path on the site comes out, if it names an image in the project's icon folder."""

from pathlib import Path, PurePosixPath

from ..paths import is_inside
from .filenames import coded

ICON_FOLDER = "assets/icons/"
_IMAGES = frozenset({".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif"})


class Icons:
    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._paths: dict[str, str] = {}
        self._files: dict[str, Path] = {}

    def path(self, icon: object) -> str:
        """Empty where there is no such image."""
        if self.folder is None or not isinstance(icon, str):
            return ""
        if icon not in self._paths:
            self._paths[icon] = ""
            file, name = self.folder / icon, PurePosixPath(icon)
            if name.suffix.lower() in _IMAGES and _is_readable(file, self.folder):
                self._paths[icon] = ICON_FOLDER + coded(icon) + name.suffix.lower()
                self._files[self._paths[icon]] = file
        return self._paths[icon]

    def read(self, path: str) -> bytes:
        """The image behind a path that `path` gave."""
        return self._files[path].read_bytes()


def _is_readable(file: Path, folder: Path) -> bool:
    try:
        if not (is_inside(file, folder) and file.is_file()):
            return False
        file.open("rb").close()
    except (OSError, ValueError):
        return False
    return True
