"""The module's functions. The build writes this file's stub, with each setting in place of **settings."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _settings
from ._curve import Curve
from ._field import Field
from ._results import Device, Point
from ._watcher import Progress, watched

Path = str | os.PathLike[str]


def render(scene: Path | None = None, *, progress: Progress = None, **settings: Any) -> Field:
    """Computes a picture's field of exponents or, with three ranges, a volume's picture or voxels.

    A range is a pair, as in a=(2, 4), and `param` and `start` are dicts, as in param={"k": (0, 1)}. Any value
    may also be a string as the command line takes it, such as "2*pi". None leaves a setting out.

    A long call draws a bar in a terminal or a notebook. `progress` turns that on or off, or is a function
    that is given the share done now and then, on the calling thread. Ctrl-C stops the call.

    Settings
    --------
    """
    opened = watched(progress, _core.open, _settings.given({"scene": scene, **settings}))
    watched(progress, opened.compute)
    return Field(opened, progress)


render.__doc__ = (render.__doc__ or "").rstrip(" ") + _settings.manual()


def open(scene: Path | None = None, *, progress: Progress = None, **settings: Any) -> Field:
    """Opens the scene of a .toml, a picture, a .npz or a Fractint .par file, with any settings changed.

    It is render() put off: nothing is computed until it is asked for, and saving streams to the file.
    """
    return Field(watched(progress, _core.open, _settings.given({"scene": scene, **settings})), progress)


def point(scene: Path | None = None, *, progress: Progress = None, **settings: Any) -> Point:
    """Follows one orbit, of a scene with no ranges, as in point(pattern="A", a=3.9)."""
    found = watched(progress, _core.point, _settings.given({"scene": scene, **settings}))
    found["exponents"] = np.asarray(found["exponents"])
    found["errors"] = np.asarray(found["errors"])
    found["settings"] = _settings.keywords(found["settings"])
    return Point(**found)


def curve(
    scene: Path | None = None, *, size: int | None = None, progress: Progress = None, **settings: Any
) -> Curve:
    """Computes the exponents at `size` points along a scene's one range, as in curve(pattern="A", a=(2.5, 4))."""
    if size is not None and not (isinstance(size, int | np.integer) and abs(size) < 2**31):
        raise ValueError(f"size: {size!r} is not a number of points, such as 2000")
    return Curve(
        watched(progress, _core.curve, _settings.given({"scene": scene, **settings}), size), progress
    )


def points(scene: Path | None = None, *, progress: Progress = None, **settings: Any) -> NDArray[np.float64]:
    """Computes the exponent, or what `show` names, at any points, as in points(a=[3.2, 3.9], b=[3.5, 3.8]).

    One or two rates, parameters or starts are arrays or lists, which NumPy broadcasts to the result's shape.
    """
    arrays: dict[tuple[str, str], NDArray[np.float64]] = {}

    def kept(key: str, name: str, value: object) -> bool:
        if not isinstance(value, list | range) and (isinstance(value, tuple) or np.ndim(value) == 0):  # type: ignore[arg-type]
            return True
        array = np.asarray(value)
        if array.dtype.kind not in "iuf":
            raise ValueError(f"{key}: its array holds {array.dtype}, and not real numbers")
        arrays[key, name] = array.astype(np.float64, copy=False)
        return False

    rest: dict[str, object] = {"scene": scene}
    for key, value in settings.items():
        info = _core.setting_info(key)
        if isinstance(value, Mapping):
            rest[key] = {name: each for name, each in value.items() if kept(key, name, each)}
        elif info.separator != ":" or kept(key, "", value):
            rest[key] = value
    shaped = np.broadcast_arrays(*arrays.values())
    coordinates = [
        (key, name, np.ascontiguousarray(array)) for (key, name), array in zip(arrays, shaped, strict=True)
    ]
    values = watched(progress, _core.points, _settings.given(rest), coordinates)
    return np.asarray(values).reshape(shaped[0].shape)


def devices() -> list[Device]:
    """Lists what can compute. It starts every driver, which can take a second."""
    return [Device(*device) for device in watched(False, _core.devices)]
