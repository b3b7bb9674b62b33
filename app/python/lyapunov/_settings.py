"""Python's values as the engine's settings, and back."""

import numbers
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from . import _core

Given = list[tuple[str, str | bytes]]

# By the separator that the engine takes between them: how many numbers a value may have.
_SEQUENCES = {
    "": ({1}, "a number"),
    ":": ({1, 2}, "a number or a pair, as in (2, 4)"),
    "x": ({2, 3}, "a pair, as in (1920, 1080), or three sides for voxels"),
    ",": ({3}, "three numbers, as in (5.8, 5, 5.2)"),
}


def _number_text(value: object) -> str | None:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, bool):
        return None
    if isinstance(value, numbers.Integral):
        return str(int(value))
    return repr(float(value)).removesuffix(".0") if isinstance(value, numbers.Real) else None


def _amount_text(info: _core.SettingInfo, value: object) -> str:
    if isinstance(value, str):
        return value
    counts, wanted = _SEQUENCES[info.separator]
    if 1 in counts and (text := _number_text(value)):
        return text
    if isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim == 1):
        parts = [part if isinstance(part, str) else _number_text(part) for part in value]
        if len(parts) > 1 and len(parts) in counts and all(parts):
            return info.separator.join(map(str, parts))
    raise _refusal(info, value, wanted)


def _refusal(info: _core.SettingInfo, value: object, wanted: str) -> ValueError:
    given = f"an array of shape {value.shape}" if isinstance(value, np.ndarray) else f"{value!r:.60}"
    return ValueError(f"{info.key}: {given} is not {wanted}")


def _texts(info: _core.SettingInfo, value: object) -> list[str | bytes]:
    if info.kind == "named":
        if not isinstance(value, Mapping):
            raise _refusal(info, value, 'a dict, as in {"k": 2.5}')
        return [f"{name}={_amount_text(info, each)}" for name, each in value.items()]
    if info.kind == "flag":
        if not isinstance(value, bool | np.bool_):
            raise _refusal(info, value, "True or False")
        return [str(value).lower()]
    if info.kind == "path":
        if not isinstance(value, str | bytes | os.PathLike):
            raise _refusal(info, value, "a name or a path")
        return [os.fsencode(value)]
    if info.kind == "text":
        if not isinstance(value, str):
            raise _refusal(info, value, "a string")
        return [value.encode()]
    return [_amount_text(info, value)]


def given(settings: Mapping[str, object]) -> Given:
    """None leaves a setting out."""
    pairs: Given = []
    for key, value in settings.items():
        info = _core.setting_info(key)
        if value is not None:
            pairs += [(key, text) for text in _texts(info, value)]
    return pairs


def _amount(info: _core.SettingInfo, text: str) -> object:
    number = int if info.kind == "whole" else float
    try:
        parts = tuple(map(number, text.split(info.separator or None)))
    except ValueError:
        return text
    return parts if len(parts) > 1 else parts[0]


def keywords(pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for key, text in pairs:
        info = _core.setting_info(key)
        if info.kind == "named":
            name, _, amount = text.partition("=")
            settings.setdefault(key, {})[name] = _amount(info, amount)
        elif info.kind == "flag":
            settings[key] = text == "true"
        else:
            settings[key] = text if info.kind in ("text", "path") else _amount(info, text)
    return settings


def with_pairs(text: str) -> str:
    """The engine writes ranges as 2:4, which is right only if it is speaking of a string."""
    number = r"(-?(?:\d[\d.e+-]*|inf|nan))"
    return text if "colon" in text else re.sub(rf"(?<= ){number}:{number}(?=[ ,;]|$)", r"(\1, \2)", text)


def manual() -> str:
    return "".join(f"    {info.key}\n        {with_pairs(info.help)}.\n" for info in _core.setting_table())
