"""Editors show the stub's docstrings, and `help` the module's. They must say the same."""

import ast
import inspect
from pathlib import Path

import pytest

from queenside import _native

STUB = ast.parse(Path(_native.__file__).with_name("_native.pyi").read_text(encoding="utf-8"))


def public_definitions(parent, owner):
    for node in parent.body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef) and not node.name.startswith("_"):
            value = getattr(owner, node.name)
            yield pytest.param(node, value, id=f"{owner.__name__}.{node.name}")
            yield from public_definitions(node, value)


@pytest.mark.parametrize(("node", "value"), list(public_definitions(STUB, _native)))
def test_the_stub_has_the_modules_docstring(node, value):
    assert value.__doc__
    assert ast.get_docstring(node) == inspect.cleandoc(value.__doc__)
