"""What render() and open() return."""

import contextlib
import numbers
import os
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _settings
from ._watcher import Progress, watched


class Field:
    """A scene and its numbers, which are computed when first asked for and then kept.

    Arrays have a number for each sample, with row 0 at the top. They are read-only views of the engine's
    memory. An exponent is in bits, unless `unit` is "nats". It is
    -inf where a slope is zero and +inf where the orbit escapes, and never NaN.
    """

    def __init__(self, core: _core.Field, progress: Progress = None) -> None:
        self._core = core
        self._progress = progress
        self._channels: dict[str | None, NDArray[np.float32]] = {}

    @property
    def shape(self) -> tuple[int, ...]:
        """(height, width) in samples, or (layers, height, width) for voxels."""
        return tuple(self._core.shape)

    @property
    def values(self) -> NDArray[np.float32]:
        """What the picture shows: the largest exponent, unless `show` named something else."""
        return self._channel(None)

    @property
    def exponent(self) -> NDArray[np.float32]:
        """The largest exponent."""
        return self["exponent"]

    @property
    def period(self) -> NDArray[np.float32]:
        """0 where there is none."""
        return self["period"]

    @property
    def dimension(self) -> NDArray[np.float32]:
        """The Kaplan-Yorke dimension."""
        return self["dimension"]

    @property
    def error(self) -> NDArray[np.float32]:
        """The largest exponent's standard error."""
        return self["error"]

    def __getitem__(self, show: str) -> NDArray[np.float32]:
        """Anything that `show` can name, such as "exponent2" or "sum", for the same orbits."""
        if not isinstance(show, str):
            raise TypeError("a field is indexed by a channel's name; for its numbers, index field.exponent")
        return self._channel(show)

    def _channel(self, show: str | None) -> NDArray[np.float32]:
        if show not in self._channels:
            core = self._core if show is None else watched(self._progress, self._core.showing, show)
            self._channels[show] = np.asarray(watched(self._progress, core.values))
        return self._channels[show]

    @property
    def across(self) -> NDArray[np.float64]:
        """The range that runs across, at each column's centre; in a turned or skewed view, at each sample's."""
        return self._axis(across=True)

    @property
    def up(self) -> NDArray[np.float64]:
        """The range that runs up, at each row's centre; in a turned or skewed view, at each sample's."""
        return self._axis(across=False)

    @property
    def depth(self) -> NDArray[np.float64]:
        """The third range, at the centre of each layer of voxels. It is empty for a picture."""
        return self._axes()[2][1].ravel()

    def _axes(self) -> list[tuple[str, NDArray[np.float64]]]:
        found = [watched(False, self._core.axis, index) for index in range(3)]
        return [(name, np.asarray(values)) for name, values in found]

    def _axis(self, across: bool) -> NDArray[np.float64]:
        (_, row), (_, column), _ = self._axes()
        values = row if across else column
        upright = row.shape[0] == 1 and column.shape[1] == 1
        return values.ravel() if upright else np.broadcast_to(values, self.shape[-2:])

    @property
    def axes(self) -> dict[str, NDArray[np.float64]]:
        """Each range's value at every sample, by a name such as "A", "k" or "x0": across, up and depth."""
        across, up, (name, depth) = self._axes()
        named = [across, up, (name, depth.reshape(-1, 1, 1))]
        return {name: np.broadcast_to(values, self.shape) for name, values in named if name}

    @property
    def settings(self) -> dict[str, Any]:
        """The keywords that give this field again, with the numbers that were chosen for each "auto"."""
        return _settings.keywords(watched(self._progress, self._core.settings))

    @property
    def notes(self) -> list[str]:
        """A line for anything that makes the numbers other than they seem, such as a start on an unstable cycle."""
        return watched(self._progress, self._core.notes)

    def picture(self) -> NDArray[np.uint8]:
        """The pixels that a PNG would have, in sRGB, of shape (height, width, 3)."""
        return np.asarray(watched(self._progress, self._core.picture))

    def save(self, path: str | os.PathLike[str], *, depth: int = 8, dpi: float | None = None) -> None:
        """Writes a .png, .tif, .jpg, .svg, .npy, .npz or .toml file, as the command line would.

        `depth` is a TIFF's bits per channel, 8 or 16, and `dpi` a picture's print resolution.
        """
        if depth not in (8, 16):
            raise ValueError(f"depth: {depth!r} is neither 8 nor 16")
        if not isinstance(dpi, numbers.Real | None):
            raise ValueError(f"dpi: {dpi!r} is not a number")  # noqa: TRY004
        watched(self._progress, self._core.save, os.fsencode(path), int(depth), dpi)

    def plot(self, ax: Any = None) -> Any:
        """Draws the picture with labelled axes and a colour bar or legend, and returns Matplotlib's Axes."""
        from ._plot import plot_field

        return plot_field(ax, self.picture(), watched(self._progress, self._core.figure))

    def _repr_png_(self) -> bytes | None:
        if len(self.shape) == 3:
            return None
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "field.png")
            self.save(path)
            return path.read_bytes()

    def __repr__(self) -> str:
        return f"<lyapunov.Field of shape {self.shape}>"

    def __reduce__(self) -> tuple[Any, ...]:
        with contextlib.suppress(ValueError):  # A volume's picture has no numbers.
            self._channel(None)
        return _unpickled, (self.settings, self._channels)


def _unpickled(settings: dict[str, Any], channels: dict[str | None, NDArray[np.float32]]) -> Field:
    field = Field(watched(False, _core.open, _settings.given(settings)))
    if None in channels:
        field._channels = {**channels, settings.get("show", "exponent"): channels[None]}
    return field
