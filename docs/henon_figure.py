"""From a formula to a figure: Hénon's parameter plane, and a cut through it.

Usage: python3 henon_figure.py [henon.pdf]
"""

import sys

import lyapunov
from matplotlib import pyplot

HENON = "x -> 1 - a*x^2 + y; y -> b*x"
A_RANGE = (1.0, 1.5)
B_CUT = 0.3

figure, (above, below) = pyplot.subplots(
    2, sharex=True, height_ratios=(2, 1), figsize=(7, 7), layout="constrained"
)

plane = lyapunov.render(
    formula=HENON, param={"a": A_RANGE, "b": (0.1, 0.4)}, size=(750, 540), palette="regal"
)
plane.plot(above)
above.axhline(B_CUT, color="white", linestyle="dashed", linewidth=1)
above.set_xlabel("")

cut = lyapunov.curve(formula=HENON, param={"a": A_RANGE, "b": B_CUT}, size=750)
below.axhline(0, color="grey", linewidth=0.5)
below.plot(cut.across, cut.exponent, linewidth=0.7)
below.set(xlabel="a", ylabel=f"λ₁ at b = {B_CUT} (bits per step)")

classic = lyapunov.point(formula=HENON, param={"a": 1.4, "b": B_CUT})
label = f"λ₁ = {classic.exponent:.3f} ± {classic.errors[0]:.3f}"
below.annotate(label, (1.4, classic.exponent), (1.31, -0.7), arrowprops={"arrowstyle": "->"})

figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "henon.pdf", dpi=150)
print(label)
