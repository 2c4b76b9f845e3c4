"""The codes of what `rename` reports. They are no checks, so a project can neither waive nor adjust them."""

from ...base.codes import Code

CANNOT_RENAME = Code("cannot-rename", "error", "Something that cannot be rewritten safely.", adjustable=False)
NOT_RENAMED = Code("not-renamed", "warning", "The old id, where no schema says that it is an id.", adjustable=False)
