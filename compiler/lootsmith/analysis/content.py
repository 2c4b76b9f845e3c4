"""A compiled game in the form that the runtime takes, so that analysis can ask the runtime itself."""

from collections.abc import Iterator, Mapping

from ..project.compilation import Compilation
from ..runtime._data.entries import DEFAULT_HANDS, Entry
from ..runtime._data.frozen import freeze
from .shops import currency_of


class ContentView(Mapping[str, Mapping[str, Entry]]):
    """As a loaded build, but each kind is copied only when it is asked for."""

    def __init__(self, game: Compilation) -> None:
        project = game.project
        self.currency = currency_of(game)
        self.variables = project.names
        self.hands = tuple(project.hands) or DEFAULT_HANDS
        self.game = project.game
        self._derived: dict[object, object] = {}
        self._entries = game.entries
        self._kinds: dict[str, dict[str, Entry]] = {}

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_derived": {}, "_kinds": {}}  # A spawned worker makes these again.

    def __getitem__(self, kind: str) -> Mapping[str, Entry]:
        if kind not in self._kinds:
            self._kinds[kind] = {key: freeze(entry.value) for key, entry in self._entries[kind].items()}
        return self._kinds[kind]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
