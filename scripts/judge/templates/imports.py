"""With `python -I -S`: prints the modules outside the standard library that stdin imports."""

from __future__ import annotations

import ast
import sys
from importlib.util import find_spec

names: set[str] = set()
for node in ast.walk(ast.parse(sys.stdin.buffer.read())):
    if isinstance(node, ast.Import):
        names.update(alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        names.add(node.module)
packages = {name.split(".")[0] for name in names} - set(sys.modules)
print(*sorted(package for package in packages if find_spec(package) is None))
