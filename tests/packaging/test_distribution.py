"""What the wheel and the sdist hold, and what they ask for."""

import ast
import shutil
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]


def names(requirements):
    return {canonicalize_name(Requirement(line).name) for line in requirements}


def imported():
    for path in ROOT.glob("sigdesk/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Import(names=aliases):
                    yield from (alias.name.partition(".")[0] for alias in aliases)
                case ast.ImportFrom(module=module, level=0):
                    yield module.partition(".")[0]


def test_the_dependencies_are_what_the_source_imports():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = names(line for extra in project["optional-dependencies"].values() for line in extra)
    foreign = set(imported()) - sys.stdlib_module_names - extras - {"sigdesk"}
    homes = packages_distributions()
    assert names(name for module in foreign for name in homes[module]) == names(
        project["dependencies"]
    )


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy in which a network is being trained, under a folder that .gitignore also matches."""
    copy = tmp_path_factory.mktemp("home") / "work" / "checkout"
    for folder in ("sigdesk", "resources"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("work"))
    for file in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / file, copy)
    (copy / "resources/models/work").mkdir()
    (copy / "resources/models/work/checkpoint.npz").touch()
    return copy


@pytest.mark.parametrize(("builder", "inside"), [(WheelBuilder, "sigdesk"), (SdistBuilder, "")])
def test_every_resource_ships_and_no_checkpoint(checkout, builder, inside):
    files = builder(str(checkout)).recurse_included_files()
    shipped = {Path(file.distribution_path) for file in files}
    resources = {
        inside / path.relative_to(checkout)
        for path in checkout.glob("resources/**/*")
        if path.is_file() and path.parent.name != "work"
    }
    assert {path for path in shipped if "resources" in path.parts} == resources
    assert {Path("sigdesk/py.typed"), Path("sigdesk/gui/theme.qss")} <= shipped
