"""The checks that need the whole game, other than that references resolve."""

from collections.abc import Callable, Iterable

from ..base.findings import Finding
from ..project.compilation import Compilation
from .economy import check_economy
from .icons import check_icons
from .loot import check_stock, check_treasures
from .properties import check_properties
from .prototypes import check_inherited_names, check_unused_abstracts
from .references import check_former_ids
from .requirements import check_feats_needed, check_levels_needed

CHECKS: list[Callable[[Compilation], Iterable[Finding]]] = [
    check_former_ids,
    check_inherited_names,
    check_unused_abstracts,
    check_icons,
    check_levels_needed,
    check_feats_needed,
    check_properties,
    check_stock,
    check_treasures,
    check_economy,
]
