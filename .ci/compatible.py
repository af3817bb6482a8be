"""Names whatever an old Python package promised, in its stub and `__all__`, and a new one does not.

Usage: compatible.py OLD_FOLDER NEW_FOLDER

Types are compared as the sets of their alternatives. So an argument may gain alternatives and a
result may lose them, but any other change counts as a break, even one that a type checker accepts.
"""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path


class Package:
    def __init__(self, folder: str) -> None:
        package = Path(folder, "queenside")
        self.exports = exports(ast.parse((package / "__init__.py").read_text(encoding="utf-8")))
        self.aliases: dict[str, ast.expr] = {}
        # A name has several signatures if it is overloaded. Methods are named `Class.method`.
        self.signatures: dict[str, list[ast.FunctionDef]] = defaultdict(list)
        for node in ast.parse((package / "_native.pyi").read_text(encoding="utf-8")).body:
            match node:
                case ast.AnnAssign(target=ast.Name(name), value=ast.expr() as value):
                    self.aliases[name] = value
                case ast.FunctionDef(name):
                    self.signatures[name].append(node)
                case ast.ClassDef(name, body=members):
                    for member in members:
                        if isinstance(member, ast.FunctionDef):
                            self.signatures[f"{name}.{member.name}"].append(member)

    def alternatives(self, annotation: ast.expr | None) -> set[str]:
        match annotation:
            case None:
                return set()
            case ast.BinOp(left, ast.BitOr(), right):
                return self.alternatives(left) | self.alternatives(right)
            case ast.Name(name) if name in self.aliases:
                return self.alternatives(self.aliases[name])
            case ast.Subscript(ast.Name("Literal"), values):
                each = values.elts if isinstance(values, ast.Tuple) else [values]
                return {ast.unparse(value) for value in each}
            case _:
                return {ast.unparse(annotation)}


def exports(module: ast.Module) -> set[str]:
    for node in module.body:
        match node:
            case ast.Assign([ast.Name("__all__")], names):
                return set(ast.literal_eval(names))
    return set()


def parameters(function: ast.FunctionDef) -> dict[str, tuple[ast.arg, str | None]]:
    """Each parameter and its default, under every way to pass it: "#0" by position, or its name."""
    arguments = function.args
    positional = arguments.posonlyargs + arguments.args
    defaults = dict(zip(reversed(positional), reversed(arguments.defaults), strict=False))
    for keyword, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        if default is not None:
            defaults[keyword] = default
    ways = {f"#{place}": one for place, one in enumerate(positional)}
    ways |= {one.arg: one for one in arguments.args + arguments.kwonlyargs}
    if arguments.vararg:
        ways["*"] = arguments.vararg
    return {
        way: (one, ast.unparse(defaults[one]) if one in defaults else None)
        for way, one in ways.items()
    }


def kind(function: ast.FunctionDef) -> set[str]:
    """Such as `property` or `staticmethod`."""
    return {ast.unparse(decorator) for decorator in function.decorator_list} - {"overload"}


def differences(
    old: Package, before: ast.FunctionDef, new: Package, after: ast.FunctionDef
) -> Iterator[str]:
    if kind(before) != kind(after):
        yield "it is another kind of member"
    if gained := new.alternatives(after.returns) - old.alternatives(before.returns):
        yield f"it can now return {sorted(gained)}"
    parameters_now = parameters(after)
    passed = set()
    for way, (parameter, default) in parameters(before).items():
        if way not in parameters_now:
            yield f"`{parameter.arg}` can no longer be passed as {way}"
            continue
        now, default_now = parameters_now[way]
        passed.add(now)
        if default not in (None, default_now):
            yield f"`{parameter.arg}` no longer defaults to {default}"
        if lost := old.alternatives(parameter.annotation) - new.alternatives(now.annotation):
            yield f"`{parameter.arg}` no longer takes {sorted(lost)}"
    for way, (parameter, default) in parameters_now.items():
        if parameter not in passed and default is None and way != "*":
            yield f"`{parameter.arg}` is new and has no default"


def breaks(old: Package, new: Package) -> Iterator[str]:
    for name in old.exports - new.exports:
        yield f"{name}: it is no longer in __all__"
    for name, signatures in old.signatures.items():
        for before in signatures:
            # One overload that takes all of the old calls is enough.
            tries = [list(differences(old, before, new, after)) for after in new.signatures[name]]
            for difference in min(tries, key=len, default=["it is gone"]):
                yield f"{name}: {difference}"


if __name__ == "__main__":
    release = Package(sys.argv[1])
    found = sorted(set(breaks(release, Package(sys.argv[2]))))
    print("\n".join(found) or f"No break in {len(release.signatures)} functions and methods.")
    sys.exit(bool(found))
