"""What curve() returns."""

import os
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _settings
from ._watcher import Progress, watched


class Curve:
    """A scene's numbers along its one range, whose name is `axis` and whose values are `across`.

    `channels` holds "exponent", "exponent2" and so on, and what `show` names. `notes` has a line for anything
    that makes them other than they seem, and `settings` the keywords that give the curve again.
    """

    def __init__(self, core: _core.Curve, progress: Progress = None) -> None:
        self._core: _core.Curve | None = core
        self._progress = progress
        self.axis = core.axis
        self.across: NDArray[np.float64] = np.asarray(core.at())
        self.channels: dict[str, NDArray[np.float64]] = {
            name: np.asarray(values) for name, values in core.channels().items()
        }
        self.notes = core.notes
        self.settings = _settings.keywords(core.settings()) | {"size": len(self.across)}

    @property
    def exponent(self) -> NDArray[np.float64]:
        """The largest."""
        return self.channels["exponent"]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .csv, .npz or .toml, or a .svg figure with the bifurcation diagram, as the command line would."""
        if self._core is None:
            given = _settings.given(self.settings | {"size": None})
            self._core = watched(self._progress, _core.curve, given, len(self.across))
        watched(self._progress, self._core.save, os.fsencode(path))

    def plot(self, ax: Any = None) -> Any:
        """Draws the exponents in Matplotlib, on `ax` or new Axes, and returns them."""
        from ._plot import plot_curve

        exponents = [values for name, values in self.channels.items() if name.startswith("exponent")]
        return plot_curve(ax, self.across, exponents, self.axis, self.settings)

    def _repr_svg_(self) -> str:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "curve.svg")
            self.save(path)
            return path.read_text(encoding="utf-8")

    def __repr__(self) -> str:
        return f"<lyapunov.Curve of {len(self.across)} points along {self.axis}>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_core": None, "_progress": None}
