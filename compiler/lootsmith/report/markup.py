"""Headings, paragraphs and tables, as plain text or as Markdown. Text from content goes through `name`."""

import re
from collections.abc import Sequence

from .text import sanitize

Row = Sequence[str]


def code_span(text: str) -> str:
    """Text in a code span cannot become a link, an image, a tag or a mention."""
    fence = _fence_for(text)
    padding = " " * (len(fence) > 1 or not text)
    return f"{fence}{padding}{sanitize(text)}{padding}{fence}"


def _fence_for(text: str) -> str:
    return "`" * (1 + max(map(len, re.findall("`+", text)), default=0))


class Text:
    """Each method but `name` gives a block, and `page` puts blocks together."""

    def name(self, text: str) -> str:
        return sanitize(text)

    def heading(self, text: str) -> str:
        return f"== {text} =="

    def item(self, head: str, lines: Sequence[str]) -> str:
        return "\n  ".join([head, *lines])

    def table(self, header: Row, rows: Sequence[Row], numbers: Sequence[int] = ()) -> str:
        """The columns that `numbers` lists are aligned on the right."""
        from rich.cells import cell_len

        widths = [max(map(cell_len, column)) for column in zip(header, *rows, strict=True)]

        def padded(index: int, cell: str) -> str:
            gap = " " * (widths[index] - cell_len(cell))
            return gap + cell if index in numbers else cell + gap

        lines = ([padded(*cell) for cell in enumerate(row)] for row in (header, ["-" * n for n in widths], *rows))
        return "\n".join("  ".join(line).rstrip() for line in lines)

    def verbatim(self, text: str) -> str:
        return text

    def section(self, title: str, blocks: Sequence[str], is_open: bool) -> str:
        return "\n\n".join([self.heading(title), *blocks])

    def page(self, blocks: Sequence[str]) -> str:
        return "\n\n".join(filter(None, blocks)) + "\n"


class Markdown(Text):
    def name(self, text: str) -> str:
        return code_span(text)

    def heading(self, text: str) -> str:
        return f"## {text}"

    def item(self, head: str, lines: Sequence[str]) -> str:
        return "\n- ".join([f"**{head}**", *lines])

    def table(self, header: Row, rows: Sequence[Row], numbers: Sequence[int] = ()) -> str:
        """A bar ends a cell even in a code span, and a backslash before it can undo an escape, so it is replaced."""
        rule = ["--:" if index in numbers else "---" for index in range(len(header))]
        return "\n".join(f"| {' | '.join(cell.replace('|', '¦') for cell in row)} |" for row in (header, rule, *rows))

    def verbatim(self, text: str) -> str:
        fence = "``" + _fence_for(text)
        return f"{fence}text\n{text}\n{fence}"

    def section(self, title: str, blocks: Sequence[str], is_open: bool) -> str:
        """The blank lines keep the title Markdown, and so keep its code spans."""
        start = "<details open><summary>" if is_open else "<details><summary>"
        return "\n\n".join([start, title, "</summary>", *blocks, "</details>"])
