"""Writes _calls.pyi into a built package: _calls.py with a typed keyword for each of the engine's settings."""

import ast
import importlib
import sys
from pathlib import Path
from typing import Any


def annotation(info: Any, takes_arrays: bool) -> str:
    number = "int" if info.kind == "whole" else "float"
    amount = f"{number} | str"
    if info.separator:
        amount += f" | Sequence[{number} | str]" + (" | ArrayLike" if takes_arrays else "")
    if info.kind == "text" and info.words:
        return f"Literal{info.words}"
    kinds = {"flag": "bool", "text": "str", "path": "Path", "named": f"Mapping[str, {amount}]"}
    return kinds.get(info.kind, amount)


def declared(function: ast.FunctionDef, table: list[Any]) -> ast.FunctionDef:
    arguments = function.args
    own = {argument.arg for argument in arguments.args + arguments.kwonlyargs}
    for info in table if arguments.kwarg else []:
        if info.key not in own:
            text = annotation(info, takes_arrays=function.name == "points") + " | None"
            arguments.kwonlyargs.append(ast.arg(info.key, ast.parse(text, mode="eval").body))
            arguments.kw_defaults.append(ast.Constant(None))
    arguments.kwarg = None
    del function.body[1:]
    return function


def main(package: Path) -> None:
    # The engine alone, so that a build needs no NumPy.
    sys.path.insert(0, str(package))
    table = importlib.import_module("_core").setting_table()
    stub = ast.parse(
        "from collections.abc import Sequence\nfrom typing import Literal\nfrom numpy.typing import ArrayLike"
    )
    for statement in ast.parse((package / "_calls.py").read_text()).body:
        if isinstance(statement, ast.FunctionDef):
            stub.body.append(declared(statement, table))
        elif isinstance(statement, ast.Import | ast.ImportFrom) or (
            isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name)
        ):
            stub.body.append(statement)
    (package / "_calls.pyi").write_text(ast.unparse(stub) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
