"""The licences of everything that the app carries."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
RESOURCES = ROOT / "resources"
LICENCE_NAME = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)


def notices(app: Path, modules: set[str]) -> str:
    """`modules` names the top-level Python modules that are in it."""
    required = _required(tomllib.loads(_read(ROOT / "pyproject.toml"))["project"]["dependencies"])
    carried = [package for _, package in sorted(required.items()) if modules & _tops(package)]
    sections = [*_python(), *_packages([*carried, distribution("pyinstaller")]), *_shipped_texts()]
    sections += [*_system_libraries(app, carried), *_conda_libraries(app)]
    contents = "".join(f"  {title}\n" for title, _ in sections)
    texts = "".join(f"\n{'=' * 78}\n{title}\n{'=' * 78}\n\n{text}\n" for title, text in sections)
    return f"writerid carries the following work by others.\n\n{contents}{texts}"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _python() -> Iterator[tuple[str, str]]:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    yield f"Python {sys.version.split()[0]}", _read(next(Path(folder).glob("LICENSE*.txt")))


def _tops(package: Distribution) -> set[str]:
    return {file.parts[0].removesuffix(".py") for file in package.files or ()}


def _packages(packages: list[Distribution]) -> Iterator[tuple[str, str]]:
    for package in packages:
        licence = package.metadata.get("License-Expression") or package.metadata.get("License", "")
        files = [
            _read(Path(str(file.locate())))
            for file in package.files or ()
            if file.parts[0].endswith(".dist-info") and LICENCE_NAME.search(str(file))
        ]
        yield f"{package.name} {package.version}", "\n\n".join(files) or licence
        if parts := sorted(set(map(_credit, components(package)))):
            advice = "The texts of their licences are in this file, under the same names."
            yield f"{len(parts)} components of {package.name}", "\n".join([advice, "", *parts])


def components(package: Distribution) -> Iterator[dict]:
    """What its wheel's bill of materials says was compiled into it, where that names a licence."""
    if package.name.lower().startswith(("pyside6", "shiboken6")):
        return  # Qt's list is mostly tools and modules that the app leaves out
    for file in package.files or ():
        if file.parent.name == "sboms" and file.name.endswith(("cdx.json", "cyclonedx.json")):
            listed = json.loads(_read(Path(str(file.locate())))).get("components", ())
            yield from (component for component in listed if licence_of(component))


def licence_of(component: dict) -> str:
    choices = component.get("licenses", ())
    names = (one.get("expression") or one["license"].get("id") for one in choices)
    return " AND ".join(filter(None, names))


def _credit(component: dict) -> str:
    links = (one["url"] for one in component.get("externalReferences", ()) if one["type"] == "vcs")
    authors = re.sub(" ?<[^>]*>", "", component.get("author", ""))
    facts = licence_of(component), authors and f"copyright {authors}", next(links, "")
    return f"{component['name']} {component.get('version', '')}: {'; '.join(filter(None, facts))}"


def _required(requirements: list[str]) -> dict[str, Distribution]:
    found = {}
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            needed = distribution(requirement.name)
            found |= {needed.name.lower(): needed} | _required(needed.requires or [])
    return found


def _shipped_texts() -> Iterator[tuple[str, str]]:
    yield "Apache-2.0", _read(ROOT / "LICENSE")
    for path in sorted((HERE / "licences").iterdir()):
        yield path.stem, _read(path)
    for path in sorted(RESOURCES.rglob("*")):
        if path.is_file() and (LICENCE_NAME.search(path.name) or path.name == "README.md"):
            yield f"Resources: {path.relative_to(RESOURCES).as_posix()}", _read(path)


def _system_libraries(app: Path, packages: list[Distribution]) -> Iterator[tuple[str, str]]:
    """Those copied from the building machine, where its package manager can name them."""
    if not shutil.which("dpkg"):
        return
    in_wheels = {file.name for package in packages for file in package.files or ()}
    patterns = [f"*/{one.name}" for one in app.glob("_internal/lib*") if one.name not in in_wheels]
    # It exits non-zero if one belongs to no package, as Python's own may not.
    owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
    for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
        if (path := Path("/usr/share/doc", package, "copyright")).exists():
            yield f"System library: {package}", _read(path)


def _conda_libraries(app: Path) -> Iterator[tuple[str, str]]:
    """Those that came with a Python from conda-forge."""
    carried = {path.name.lower() for path in app.glob("_internal/*") if path.is_file()}
    for record in sorted(Path(sys.base_prefix).glob("conda-meta/*.json")):
        package = json.loads(_read(record))
        libraries = {Path(file).name.lower() for file in package["files"] if ".dll" in file}
        if carried & libraries:
            folder = Path(package.get("extracted_package_dir", ""), "info", "licenses")
            texts = [p for p in folder.rglob("*") if p.is_file() and p.suffix.lower() != ".rtf"]
            title = f"Library: {package['name']} {package['version']}"
            yield title, "\n\n".join([package.get("license", ""), *map(_read, sorted(texts))])
