"""Edits PO files as a translator's tool does, with a library that is not ours."""

from babel.messages.pofile import read_po, write_po

from support import run


def translate(language, *layers):
    result = run("translate", language, *layers)
    assert result.exit_code == 0, result.output
    return layers[-1] / "locales" / f"{language}.po"


def catalog(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def texts(path):
    """The messages for the game's texts, by msgctxt."""
    return {message.context: message for message in catalog(path) if "/" in (message.context or "")}


def fill(path, translations):
    """`translations` is by msgctxt or by msgid, or is a function of each source text."""
    messages = catalog(path)
    for message in filter(lambda each: each.id, messages):
        if not callable(translations):
            source = message.id[0] if message.pluralizable else message.id
            message.string = translations.get(message.context) or translations.get(source) or message.string
        elif message.pluralizable:
            message.string = [translations(message.id[min(form, 1)]) for form in range(messages.num_plurals)]
        else:
            message.string = translations(message.id)
        message.flags.discard("python-format")  # Babel's guess at "10% damage".
    with path.open("wb") as file:
        write_po(file, messages)
    return path
