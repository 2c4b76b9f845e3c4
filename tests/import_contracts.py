"""A contract type for import-linter, used in pyproject.toml. Its built-in types cannot name the standard library."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    """The modules of `package` import only each other and the standard library."""

    package = fields.StringField()

    def check(self, graph, verbose):
        own = {self.package, *graph.find_descendants(self.package)}
        forbidden = [
            f"{module} -> {imported} (l.{details['line_number']})"
            for module in sorted(own)
            for imported in sorted(graph.find_modules_directly_imported_by(module) - own - sys.stdlib_module_names)
            for details in graph.get_import_details(importer=module, imported=imported)
        ]
        return ContractCheck(kept=not forbidden, metadata={"imports": forbidden})

    def render_broken_contract(self, check):
        for line in check.metadata["imports"]:
            output.print_error(line, bold=False)
