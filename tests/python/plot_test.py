import runpy
import sys
from pathlib import Path

import lyapunov
import numpy as np
import pytest


@pytest.mark.parametrize("view", [{}, {"swap_axes": True, "b": (4, 3)}, {"rotate": 30, "skew": 10}])
def test_each_pixel_is_plotted_at_its_own_rates(view):
    field = lyapunov.render(size=(6, 4), iterations=200, **view)
    ax = field.plot()
    ax.figure.canvas.draw()
    page = np.asarray(ax.figure.canvas.buffer_rgba())[::-1]
    rates = np.stack(list(field.axes.values()), axis=-1).reshape(-1, 2)
    x, y = ax.transData.transform(rates).astype(int).T
    np.testing.assert_array_equal(page[y, x, :3], field.picture().reshape(-1, 3))
    assert [ax.get_xlabel(), ax.get_ylabel()] == list(field.axes)
    assert ax.figure.axes[1].get_ylabel() == "λ (bits per step)"


def test_labels_are_the_users_own_text():
    ax = lyapunov.render(size=(4, 4), title=r"$\nonsense$", xlabel="", unit="nats").plot()
    ax.figure.canvas.draw()
    bar = ax.figure.axes[1]
    assert (ax.get_title(), ax.get_xlabel(), bar.get_ylabel()) == (r"$\nonsense$", "", "λ (nats per step)")
    assert bar.get_ylim() == pytest.approx(np.log(2) * np.array([-5, 1]))


def test_periods_have_a_legend_in_their_own_colours():
    field = lyapunov.render(pattern="B", b=(2.4, 3.4), size=(2, 1), show="period")
    legend = field.plot().get_legend()
    assert [text.get_text() for text in legend.get_texts()][:2] == ["1", "2"]
    colours = [patch.get_facecolor()[:3] for patch in legend.get_patches()[:2]]
    np.testing.assert_allclose(colours, field.picture()[0] / 255)


def test_a_curve_is_plotted_with_each_exponent_and_its_unit():
    curve = lyapunov.curve(map="henon", param={"a": (0.1, 0.3), "b": 0.3}, size=4, unit="nats")
    ax = curve.plot()
    first, second = (line.get_xydata() for line in ax.lines[:2])
    np.testing.assert_array_equal(first[:, 0], curve.across)
    np.testing.assert_allclose(first[:, 1] + second[:, 1], np.log(0.3))
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("a", "λ (nats)")


def test_only_plot_needs_matplotlib(python):
    printed = python("""
        import sys
        assert "matplotlib" not in sys.modules
        sys.modules["matplotlib"] = None
        try:
            lyapunov.render(size=(4, 4)).plot()
        except ImportError as error:
            print(error)
        """)
    assert "needs Matplotlib" in printed


def test_the_example_draws_its_figure_with_henons_exponent(source, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["henon_figure.py"])
    names = runpy.run_path(source / "docs/henon_figure.py")
    assert names["classic"].exponent * np.log(2) == pytest.approx(0.41922, abs=0.002)
    assert Path("henon.pdf").read_bytes().startswith(b"%PDF")
