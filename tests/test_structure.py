"""What import-linter cannot see: declared libraries, and an engine with no topic."""

import ast
import importlib.metadata
import re
import sys
import tomllib

from tests.helpers import ROOT


def normal(name):
    return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")


def test_every_imported_library_is_declared():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    providers = importlib.metadata.packages_distributions()
    imported = set()
    for path in ROOT.glob("src/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.partition(".")[0])
    libraries = imported - sys.stdlib_module_names - {"fourcells", "labkit"}
    assert {normal(providers[name][0]) for name in libraries} - set(map(normal, needs)) == set()


def test_the_engine_names_no_topic():
    topic = re.compile(
        r"(?i)classifier|confusion|housing|listings\.|\bthreshold|recall|precision|sklearn"
    )
    found = [
        path.name for path in ROOT.glob("src/fourcells/**/*.py") if topic.search(path.read_text())
    ]
    assert found == []
