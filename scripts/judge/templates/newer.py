"""newer.py MINOR: prints the first thing in stdin that Python 3.MINOR lacks, if any.

The line is `NUMBER: WHAT`. Python's own parser knows the syntax of older versions, but nothing
knows their libraries, so the additions that solutions often use are listed here.
"""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator

# Each name has the minor version that added it. A name that starts with a dot is a method.
ADDED_IN = {
    ".removeprefix": 9,
    ".removesuffix": 9,
    "functools.cache": 9,
    "graphlib": 9,
    "math.lcm": 9,
    ".bit_count": 10,
    "itertools.pairwise": 10,
    "math.cbrt": 11,
    "math.exp2": 11,
    "itertools.batched": 12,
    "math.sumprod": 12,
}

# In a function's signature `list[int]` is evaluated, and fails before 3.9.
CONTAINERS = {"dict", "list", "set", "tuple"}


def names_in(node: ast.AST) -> list[str]:
    """The names that one node uses, spelled as in ADDED_IN."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        return [f"{node.module}"] + [f"{node.module}.{a.name}" for a in node.names]
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        return [f".{node.attr}", f"{node.value.id}.{node.attr}"]
    if isinstance(node, ast.Attribute):
        return [f".{node.attr}"]
    return []


def subscripted_container(node: ast.AST) -> str | None:
    """The container in a parameter's or a result's annotation such as `list[int]`."""
    annotation = None
    if isinstance(node, ast.arg):
        annotation = node.annotation
    elif isinstance(node, ast.FunctionDef):
        annotation = node.returns
    if not isinstance(annotation, ast.Subscript):
        return None
    container = annotation.value
    if isinstance(container, ast.Name) and container.id in CONTAINERS:
        return container.id
    return None


def additions(tree: ast.AST) -> Iterator[tuple[int, str, int]]:
    """Yields the line, the name and the version of each addition that the tree uses."""
    nodes = list(ast.walk(tree))
    own_methods = {f".{n.name}" for n in nodes if isinstance(n, ast.FunctionDef)}
    is_lazy = any("__future__.annotations" in names_in(node) for node in nodes)
    for node in nodes:
        line = getattr(node, "lineno", 0)
        for name in names_in(node):
            if name in ADDED_IN and name not in own_methods:
                yield line, name.lstrip("."), ADDED_IN[name]
        container = subscripted_container(node)
        if container and not is_lazy:
            yield line, f"{container}[...] as a type", 9


def main() -> None:
    minor = int(sys.argv[1])
    source = sys.stdin.buffer.read()
    try:
        tree = ast.parse(source, feature_version=(3, minor))
    except SyntaxError as error:
        print(f"{error.lineno}: {error.msg}")
        return
    for line, name, added in sorted(additions(tree)):
        if added > minor:
            print(f"{line}: {name} needs Python 3.{added}")
            return


main()
