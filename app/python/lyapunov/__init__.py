"""Lyapunov exponents of maps and flows, on the processor and on GPUs.

    field = lyapunov.render(pattern="AB", a=(2, 4), b=(2, 4), size=(1920, 1080))
    field.exponent
    field.save("ab.png")

Keywords are the command line's options, and help(lyapunov.render) lists them. Bad input raises ValueError.
"""

from . import _core
from ._calls import curve, devices, open, point, points, render
from ._curve import Curve
from ._field import Field
from ._results import Device, Point

__version__ = _core.version()
__all__ = ["Curve", "Device", "Field", "Point", "curve", "devices", "open", "point", "points", "render"]
