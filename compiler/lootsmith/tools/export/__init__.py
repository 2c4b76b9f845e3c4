"""`lootsmith export`: writes a kind as a table, and can move some of its fields out of the text files into it."""

from .exporting import export_entries, file_writer
from .fields import export_fields, layer_of
from .moving import move_fields
from .replacing import refuse_lost_work

__all__ = ["export_entries", "export_fields", "file_writer", "layer_of", "move_fields", "refuse_lost_work"]
