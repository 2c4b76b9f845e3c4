"""`lootsmith translate`: writes or updates a language's PO file."""

from pathlib import Path

import click

from ...base.languages import TAG_HINT, english_name, language_tag, locale_of
from ...base.wording import count
from ...host.paths import shown_path
from ..checking import check_with_progress, exit_with_report
from ..options import config_option, content_argument, plugin_option


@click.command()
@click.argument("language", metavar="LANG")
@content_argument
@config_option
@plugin_option
def translate(language: str, content: tuple[Path, ...], config: Path | None, plugins: tuple[Path, ...]) -> None:
    """Write or update locales/LANG.po in the last content folder, keeping the translators' work."""
    from ...tools.translate.updating import update_po_file

    tag = language_tag(language)
    if tag is None:
        raise click.BadParameter(f"'{language}' is not a language code. {TAG_HINT}", param_hint="LANG")
    run = check_with_progress(content, config, plugins)
    # A text that cannot be read now would be taken for one that has gone.
    if not (run.game.is_whole and run.game.was_read and all(file.header for file in run.game.translations)):
        exit_with_report(run)
    update = update_po_file(run.game, tag)
    path = shown_path(update.path)
    click.echo(f"Wrote {path}, for {english_name(tag)}." if update.is_changed else f"{path} is up to date.")
    parts = {
        "The game's texts": (update.texts, update.needs_texts),
        "Reasons for a refusal": (update.refusals, update.needs_words),
        "The encyclopedia": (update.site, update.needs_words),
    }
    for subject, (done, is_needed) in parts.items():
        state = f"{done.percent}%" if is_needed else "only what should differ needs it"
        click.echo(f"  {subject}: {done.translated:,} of {done.total:,} translated ({state})")
    if locale_of(tag) is None:
        click.echo(f"  No known language has the code {tag}, so it gets English plurals and numbers. {TAG_HINT}")
    if update.fuzzy:
        click.echo(f"  Marked fuzzy, for a translator to look at again: {count(update.fuzzy, 'message')}")
