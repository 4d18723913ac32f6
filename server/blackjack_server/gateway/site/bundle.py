"""Joins the files that a first visit needs, since on a slow link each request costs more than its bytes.

`core.css` takes in what it imports, and `core.js` every module that it reaches. Those modules then share one scope:
their top-level names must differ, and they may not rename what they import from each other.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping

CORE = "core.js"

_IMPORT = re.compile(r'^(?:import|export)\s(?:[^;"]*?\sfrom\s)?"(\.[^"]+)";\r?\n?', re.MULTILINE)
_SPECIFIER = re.compile(r'(\bfrom |\bimport |\bimport\(\s*)(["`])(\.[^"`]+)\2')
_STYLES = re.compile(r'^@import "([^"]+)";', re.MULTILINE)


def bundled(sources: Mapping[str, str]) -> dict[str, str]:
    """The same files by path, with the core's modules replaced by `CORE` in every import."""
    members = list(reached(sources, CORE))

    def placed(name: str, text: str, home: str) -> str:
        def point(found: re.Match[str]) -> str:
            target = _resolved(name, found[3])
            path = posixpath.relpath(f"/{CORE if target in members else target}", posixpath.dirname(f"/{home}"))
            return f"{found[1]}{found[2]}{'' if path.startswith('.') else './'}{path}{found[2]}"

        return _SPECIFIER.sub(point, text)

    files = {name: placed(name, text, name) for name, text in sources.items() if name not in members}
    if members:
        files[CORE] = "".join(placed(name, _IMPORT.sub("", sources[name]), CORE) for name in members)
    if "core.css" in files:
        files["core.css"] = _STYLES.sub(lambda found: sources[found[1]], files["core.css"])
    return files


def reached(sources: Mapping[str, str], module: str, seen: set[str] | None = None) -> Iterator[str]:
    """A module and all that it imports up front, in the order in which they run."""
    seen = set() if seen is None else seen
    if module in sources and module not in seen:
        seen.add(module)
        for target in _IMPORT.findall(sources[module]):
            yield from reached(sources, _resolved(module, target), seen)
        yield module


def _resolved(module: str, specifier: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(module), specifier))
