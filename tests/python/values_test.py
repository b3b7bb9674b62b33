import gc
import pickle
import re
from math import log2, pi, sqrt
from pathlib import Path

import lyapunov
import numpy as np
import pytest

pytestmark = pytest.mark.filterwarnings("error")


def test_a_field_has_the_fixed_points_exponents_beside_its_rates():
    field = lyapunov.render(pattern="B", b=(2.2, 2.8), size=(6, 2))
    np.testing.assert_allclose(field.across, [2.25, 2.35, 2.45, 2.55, 2.65, 2.75], rtol=1e-15)
    np.testing.assert_allclose(field.exponent, [np.log2(field.across - 2)] * 2, rtol=1e-6)
    assert field.exponent.dtype == np.float32


def test_the_array_is_the_engines_own_and_outlives_the_field():
    field = lyapunov.render(size=(40, 30))
    exponent, copy = field.exponent, field.exponent.copy()
    assert np.shares_memory(exponent, field.values)
    assert not exponent.flags.owndata and not exponent.flags.writeable
    del field
    gc.collect()
    lyapunov.render(pattern="AAB", size=(40, 30))
    np.testing.assert_array_equal(exponent, copy)


def test_other_channels_are_of_the_same_orbits():
    field = lyapunov.render(
        map="henon", param={"a": (0.1, 0.7), "b": (0.25, 0.35)}, size=(2, 3), show="period"
    )
    assert list(field.axes) == ["a", "b"]
    # The fixed point gives way to period 2 at a = 3 (1 - b)² / 4, and the Jacobian's determinant is -b.
    np.testing.assert_array_equal(field.values, [[1, 2]] * 3)
    np.testing.assert_array_equal(field.period, field.values)
    np.testing.assert_allclose(field["sum"], np.log2(field.axes["b"]), rtol=1e-5)
    np.testing.assert_allclose((field.exponent + field["exponent2"])[:, 0], np.log2(field.up), rtol=1e-5)
    np.testing.assert_array_equal(field.dimension, 0)
    with pytest.raises(ValueError, match="exponent3"):
        field["exponent3"]


@pytest.mark.parametrize("view", [{}, {"swap_axes": True}, {"rotate": 33, "skew": -12, "samples": 2}])
def test_the_axes_say_where_each_sample_is_in_any_view(view):
    field = lyapunov.render(a=(2.1, 2.5), b=(2.7, 2.4), size=(7, 5), iterations=500, **view)
    expected = lyapunov.points(a=field.axes["A"], b=field.axes["B"], iterations=500)
    np.testing.assert_allclose(field.exponent, expected, rtol=1e-6)
    across, up = field.axes.values()
    x, y = (field.across, field.up) if "rotate" in view else np.meshgrid(field.across, field.up)
    np.testing.assert_array_equal([x, y], [across, up])


def test_ranges_take_their_directions_in_the_order_given():
    field = lyapunov.open(formula="x -> p*x + q", param={"q": (0, 1), "p": (0.2, 0.8)})
    assert list(field.axes) == ["q", "p"]


@pytest.mark.parametrize(
    "settings, options",
    [
        ({"a": (3.4, 4), "b": (2.5, 3.4), "relief": 1}, "--a 3.4:4 --b 2.5:3.4 --relief 1"),
        (
            {"preset": "swallow", "iterations": 300, "samples": 2},
            "--preset swallow --iterations 300 --samples 2",
        ),
        ({"samples": "auto", "cycle_exit": False, "threads": 1}, "--samples auto"),
    ],
)
@pytest.mark.parametrize("call", [lyapunov.render, lyapunov.open])
def test_files_are_the_command_lines_byte_for_byte(command, call, settings, options):
    extensions = ["png", "tif", "jpg", "svg", "npy", "npz", "toml"]
    command("render", "--size", "48x27", *options.split(), *(f"--output=theirs.{end}" for end in extensions))
    field = call(size=(48, 27), **settings)
    for end in extensions:
        field.save(Path(f"ours.{end}"))
        assert Path(f"ours.{end}").read_bytes() == Path(f"theirs.{end}").read_bytes(), end
    assert field._repr_png_() == Path("theirs.png").read_bytes()
    np.testing.assert_array_equal(field.exponent, np.load("theirs.npy"))
    np.testing.assert_array_equal(field.up, np.load("theirs.npz")["up"])
    np.testing.assert_array_equal(lyapunov.open("theirs.png").exponent, field.exponent)


def test_opening_computes_nothing():
    lyapunov.open(size=(900_000, 900_000), iterations=10**9, range=(-2, 1)).save("huge.toml")
    assert lyapunov.open("huge.toml").settings["size"] == (900_000, 900_000)
    assert lyapunov.open("huge.toml", size=(3, 2)).shape == (2, 3)
    with pytest.raises(ValueError, match="size: .* GB"):
        lyapunov.render("huge.toml")


@pytest.mark.parametrize(
    "settings",
    [
        {
            "pattern": "AABAB",
            "a": (3.8, 3.9),
            "rotate": 20,
            "swap_axes": True,
            "palette": "regal",
            "relief": 1,
        },
        {"map": "standard", "start": {"p": (0, "pi")}, "iterations": 200},
        {"map": "henon", "show": "period", "iterations": 500},
        {"formula": "k*sin(x + r)^2", "param": {"k": 2.84}, "x0": "k/3", "iterations": 100},
    ],
)
def test_settings_and_pickles_give_the_field_again(settings):
    field = lyapunov.render(size=(12, 9), **settings)
    for again in (lyapunov.render(**field.settings), pickle.loads(pickle.dumps(field))):
        np.testing.assert_array_equal(again.values, field.values)
        np.testing.assert_array_equal(again.picture(), field.picture())


def test_numbers_keep_every_bit_whatever_their_type():
    settings = lyapunov.open(
        a=np.array([pi, 4 - 1e-15]), b=["2*pi", np.int64(7)], iterations=1e3, x0=None
    ).settings
    assert (settings["a"], settings["b"], settings["iterations"]) == ((pi, 4 - 1e-15), (2 * pi, 7), 1000)


def test_a_point_has_the_two_cycles_exponent():
    point = lyapunov.point(pattern="A", a=3.2)
    assert point.exponent == pytest.approx(log2(4 + 2 * 3.2 - 3.2**2) / 2, abs=1e-9)
    assert (point.period, point.escaped, point.notes) == (2, False, [])
    assert lyapunov.point(pattern="A", a=4.5).escaped
    assert "x0=0.3 avoids that" in lyapunov.point(pattern="A", a=4, x0=0.75).notes[1]
    assert "escaped" in lyapunov.render(a=(4, 5), size=(4, 4), iterations=100).notes[0]


def test_a_curve_has_each_exponent_in_doubles():
    curve = lyapunov.curve(map="henon", param={"a": (0.1, 0.3), "b": 0.3}, size=4)
    np.testing.assert_allclose(curve.across, [0.125, 0.175, 0.225, 0.275], rtol=1e-15)
    for a, exponent in zip(curve.across, curve.exponent, strict=True):
        slope = (-0.7 + sqrt(0.49 + 4 * a)) / 2
        assert exponent == pytest.approx(log2(slope + sqrt(slope**2 + 0.3)), abs=1e-10)
    np.testing.assert_allclose(curve.exponent + curve.channels["exponent2"], log2(0.3), rtol=1e-10)
    assert curve.axis == "a"


def test_a_curves_files_are_the_command_lines(command):
    extensions = ["csv", "svg", "npz", "toml"]
    options = "--pattern A --a 3:4 --size 30 --iterations 500 --unit nats"
    command("curve", *options.split(), *(f"--output=theirs.{end}" for end in extensions))
    curve = lyapunov.curve(pattern="A", a=(3, 4), size=30, iterations=500, unit="nats")
    for end in extensions:
        curve.save(f"ours.{end}")
        assert Path(f"ours.{end}").read_bytes() == Path(f"theirs.{end}").read_bytes(), end
    pickle.loads(pickle.dumps(curve)).save("again.csv")
    assert Path("again.csv").read_bytes() == Path("theirs.csv").read_bytes()
    for again in (lyapunov.curve("theirs.npz"), lyapunov.curve(**curve.settings)):
        np.testing.assert_array_equal(again.exponent, curve.exponent)


def test_every_call_gives_the_unit_that_is_asked_for_and_files_keep_bits():
    scene = {"pattern": "B", "unit": "nats", "iterations": 1000}
    field = lyapunov.render(b=(2.4, 2.6), size=(1, 1), **scene)
    exponents = [
        field.exponent[0, 0],
        lyapunov.point(b=2.5, **scene).exponent,
        lyapunov.curve(b=(2.4, 2.6), size=1, **scene).exponent[0],
        lyapunov.points(b=[2.5], **scene)[0],
    ]
    assert exponents == pytest.approx([np.log(0.5)] * 4)
    assert field.period[0, 0] == 1
    field.save("field.npy")
    assert np.load("field.npy")[0, 0] == pytest.approx(-1)


def test_voxels_have_a_layer_for_each_value_of_the_third_range():
    cube = {"a": (2.3, 2.5), "b": (2.4, 2.6), "c": (2.5, 2.7)}
    voxels = lyapunov.render(pattern="ABC", size=(4, 3, 2), **cube)
    assert voxels.exponent.shape == (2, 3, 4) and list(voxels.axes) == ["B", "A", "C"]
    np.testing.assert_allclose(voxels.depth, [2.55, 2.65])
    counts = {key: voxels.settings[key] for key in ("iterations", "warmup")}
    flat = lyapunov.render(pattern="ABC", size=(4, 3), **cube | counts | {"c": voxels.depth[1]})
    np.testing.assert_array_equal(voxels.exponent[1], flat.exponent)
    voxels.save("voxels.npy")
    np.testing.assert_array_equal(np.load("voxels.npy"), voxels.exponent)
    with pytest.raises(ValueError, match="voxels are not a picture"):
        voxels.picture()


def test_a_volumes_picture_is_the_command_lines(command):
    options = (
        "--pattern ABC --c 2:4 --size 16x9 --eye 6,5,7 --level -0.5 --density 40 --steps 50 --iterations 100"
    )
    command("render", *options.split(), "-o", "theirs.png")
    scene = {"pattern": "ABC", "c": (2, 4), "size": (16, 9), "eye": (6, 5, 7), "density": 40, "steps": 50}
    volume = lyapunov.render(level=-0.5, iterations=100, **scene)
    assert volume._repr_png_() == Path("theirs.png").read_bytes()
    assert volume.settings["eye"] == (6, 5, 7)
    with pytest.raises(ValueError, match=re.escape("size=(256, 256, 256)")):
        volume["exponent"]
    with pytest.warns(UserWarning, match="nothing to see"):
        lyapunov.render(level=-1000, iterations=100, **scene)
    with pytest.warns(UserWarning, match="nothing to see"):
        lyapunov.open(level=-1000, iterations=100, **scene).save("empty.png")


def test_points_resolve_what_floats_would_hide():
    rates = 2.6 + 1e-10 * np.arange(6).reshape(2, 3).T
    exponents = lyapunov.points(pattern="A", a=rates)
    np.testing.assert_allclose(exponents, np.log2(rates - 2), rtol=1e-12)


def test_points_broadcast_over_any_two_numbers():
    formula = {"formula": "x -> p*x + 0*q", "iterations": 50}
    exponents = lyapunov.points(param={"q": [1, 2, 3], "p": [[0.5], [0.25]]}, **formula)
    np.testing.assert_allclose(exponents, [[-1] * 3, [-2] * 3])
    assert lyapunov.points(param={"q": 1, "p": [0.5]}, **formula) == pytest.approx([-1])
    assert lyapunov.points(param={"q": 1, "p": []}, **formula).shape == (0,)
    assert lyapunov.points(pattern="A", a=3.2, x0=[0.3, 2], show="period").tolist() == [2, np.inf]


@pytest.mark.parametrize(
    "call, settings, message",
    [
        (lyapunov.render, {"pattern": "AXB"}, "pattern: 'X' at position 2"),
        (lyapunov.render, {"patern": "AB"}, "patern: there is no such setting; "),
        (lyapunov.render, {"pattern": 5}, "pattern: 5 is not a string"),
        (lyapunov.render, {"size": 100}, "size: 100 is not a pair"),
        (lyapunov.render, {"size": (10.5, 3)}, "size: "),
        (lyapunov.render, {"a": (2, 3, 4)}, "a: (2, 3, 4) is not a number or a pair"),
        (lyapunov.render, {"a": (2, 2)}, "as in (2, 4)"),
        (lyapunov.render, {"a": (2, float("nan"))}, "a: "),
        (lyapunov.render, {"iterations": True}, "iterations: True is not a number"),
        (lyapunov.render, {"swap_axes": "yes"}, "swap_axes: 'yes' is not True or False"),
        (lyapunov.render, {"formula": "k*x"}, 'param={"k": 1}'),
        (lyapunov.render, {"param": 3}, "param: 3 is not a dict"),
        (lyapunov.render, {"a": (3, 3 + 1e-9), "precision": "f32"}, 'use precision="f64"'),
        (lyapunov.render, {"backend": "cuda"}, "backend: 'cuda' is not a backend"),
        (lyapunov.render, {"threads": 0}, "threads: 0 is out of range"),
        (lyapunov.open, {"scene": "missing\udcff.toml"}, "missing"),
        (lyapunov.open, {"scene": "a\0.toml"}, "zero byte"),
        (lyapunov.point, {"a": 3}, "as in b=3"),
        (lyapunov.curve, {}, "a curve has one"),
        (lyapunov.points, {"a": [3, 3.5]}, "b: B has a range, and points need its values"),
        (lyapunov.points, {"a": [3, np.nan], "b": 3}, "at index 1"),
        (lyapunov.points, {"a": [3j], "b": 3}, "not real numbers"),
        (lyapunov.points, {"a": [3], "b": [3], "x0": [0.1]}, "give one or two"),
        (lyapunov.points, {"a": [3], "b": 3, "rotate": [1, 2]}, "rotate: "),
        (lyapunov.points, {"a": [3], "b": 3, "range": [1, 2]}, "range: "),
        (lyapunov.curve, {"pattern": "A", "size": (4, 4)}, "not a number of points"),
    ],
)
def test_bad_input_is_a_value_error_in_pythons_words(call, settings, message):
    with pytest.raises(ValueError, match=re.escape(message)) as raised:
        call(**settings)
    assert "--" not in str(raised.value)


def test_a_failed_save_leaves_the_old_file():
    Path("old.png").write_text("old")
    with pytest.raises(ValueError, match="only a TIFF"):
        lyapunov.render(size=(4, 4)).save("old.png", depth=16)
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


def test_a_setting_with_no_effect_warns_at_the_callers_line():
    with pytest.warns(UserWarning, match="gloss has no effect, since relief is 0") as caught:
        lyapunov.render(size=(4, 4), gloss=1)
    assert caught[0].filename == __file__


def test_the_stub_and_the_docstring_have_every_option(command):
    options = set(re.findall(r"^ +--(?!no-)([a-z0-9-]+)", command("render", "--help=all"), re.MULTILINE))
    keys = {option.replace("-", "_") for option in options - {"depth", "dpi", "json"}}
    stub = Path(lyapunov.__file__).with_name("_calls.pyi").read_text()
    assert "swap_axes" in keys and "**" not in stub
    for key in keys:
        assert f" {key}: " in stub and f"\n    {key}\n" in lyapunov.render.__doc__
