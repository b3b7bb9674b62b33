"""Loads what `lyapunov render -o f.npy -o f.toml` wrote.

Usage: python3 load_field.py f.npy f.toml
"""

import sys
import tomllib

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def load(field_path: str, scene_path: str) -> tuple[Array, Array, Array]:
    """Returns each sample's exponent in nats, its rate A and its rate B."""
    with open(scene_path, "rb") as file:
        scene = tomllib.load(file)
    nats = np.load(field_path).astype(np.float64) * np.log(2)

    # Sample centres, from the middle of the picture. Row 0 is the top.
    height, width = nats.shape
    right, up = np.meshgrid(
        np.arange(width) + 0.5 - width / 2, height / 2 - 0.5 - np.arange(height)
    )
    # Undo the rotation, then the skew. Both are 0 in most scenes.
    cos, sin = np.cos(np.radians(scene["rotate"])), np.sin(np.radians(scene["rotate"]))
    right, up = cos * right + sin * up, cos * up - sin * right
    right = right + np.tan(np.radians(scene["skew"])) * up

    across, upwards = 0.5 + right / width, 0.5 + up / height
    along_a, along_b = (across, upwards) if scene["swap_axes"] else (upwards, across)
    (a_from, a_to), (b_from, b_to) = scene["a"], scene["b"]
    return nats, a_from + (a_to - a_from) * along_a, b_from + (b_to - b_from) * along_b


def main(field_path: str, scene_path: str) -> None:
    nats, a, b = load(field_path, scene_path)
    print(f"-inf: {np.isneginf(nats).sum()}, +inf: {np.isposinf(nats).sum()}")
    finite = np.isfinite(nats)
    if finite.any():
        nats, a, b = nats[finite], a[finite], b[finite]
        print(f"chaotic: {(nats > 0).mean():.1%} of the finite samples")
        at = nats.argmin()
        print(f"most stable: {nats[at]:.4f} nats at A = {a[at]:g}, B = {b[at]:g}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
