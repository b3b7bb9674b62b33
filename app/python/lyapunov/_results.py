"""What point() and devices() return."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Point:
    """What one orbit comes to.

    `exponents` has the largest first, and `errors` their standard errors. All are +inf if the orbit escapes.
    `period` is 0 if there is none, and `at_rest` is for a flow at an equilibrium. `notes` has a line for
    anything that makes the numbers other than they seem.
    """

    exponents: NDArray[np.float64]
    errors: NDArray[np.float64]
    dimension: float
    period: int
    at_rest: bool
    notes: list[str]
    settings: dict[str, Any] = field(repr=False)

    @property
    def exponent(self) -> float:
        """The largest."""
        return float(self.exponents[0])

    @property
    def escaped(self) -> bool:
        return self.exponent == np.inf


@dataclass(frozen=True)
class Device:
    """Something that computes. Give its `id` as `backend`."""

    id: str
    name: str
    driver: str
    kind: str
    has_f64: bool
