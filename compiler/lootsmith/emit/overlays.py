"""A language's overlay: its texts by kind, id and path, and its reasons for a refusal."""

from typing import Any

from ..analysis.translations import Translation
from ..project.po_files import RUNTIME
from ..runtime._data.bundles import FORMAT_VERSION


def overlay(translation: Translation) -> dict[str, Any]:
    """It holds only this language's own translations, since a loader applies `pt` before `pt-BR`."""
    texts: dict[str, dict[str, dict[str, str]]] = {}
    for text, translated in translation.texts.items():
        if text.is_shown:
            texts.setdefault(text.kind, {}).setdefault(text.id, {})[text.dotted] = translated
    messages = {source: each.message.texts[0] for source, each in translation.words(RUNTIME).items()}
    return {"formatVersion": FORMAT_VERSION, "language": translation.language, "texts": texts, "messages": messages}
