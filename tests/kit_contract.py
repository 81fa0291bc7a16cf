"""An import-linter contract: a kit's modules import only what a student is sure to have."""

import sys

from importlinter import Contract, ContractCheck, fields, output

from grader.handout.kit import ENGINE, LIBRARIES
from tests.support import ROOT


class KitContract(Contract):
    installed = fields.ListField(subfield=fields.StringField())
    # Each is `importer -> imported`, for an import that a handout can do without.
    optional = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        paths = (path for pattern in ENGINE for path in (ROOT / "grader").glob(pattern))
        kit = {
            ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
            for path in paths
            if path.suffix == ".py"
        }
        available = {*kit, *LIBRARIES, *self.installed, *sys.stdlib_module_names}
        outside = {
            f"{module} -> {imported}"
            for module in kit
            for imported in graph.find_modules_directly_imported_by(module) - available
        }
        faults = sorted(outside.symmetric_difference(self.optional))
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check):
        for fault in check.metadata["faults"]:
            stale = fault in self.optional
            output.print_error(f"{fault}: {'no such import' if stale else 'a kit lacks this'}")
