import io
import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import lyapunov
import numpy as np
import pytest

SMALL = {"formula": "r*x*(1-x) + 0*x", "pattern": "B", "b": (2.4, 2.6), "size": (1, 1), "iterations": 200}
# Each would take days.
ENDLESS = {"iterations": 10**9, "cycle_exit": False}
ENDLESS_CALLS = {
    "render": lambda **more: lyapunov.render(size=(1000, 1000), **ENDLESS, **more),
    "save": lambda **more: lyapunov.open(range=(-2, 1), **ENDLESS, **more).save("never.png"),
    "curve": lambda **more: lyapunov.curve(pattern="A", size=10**6, **ENDLESS, **more),
    "points": lambda **more: lyapunov.points(a=np.linspace(3, 4, 10**6), b=3.9, **ENDLESS, **more),
    "point": lambda **more: lyapunov.point(
        map="lorenz", param={"rho": 28, "sigma": 10}, dt=0.01, **ENDLESS, **more
    ),
}


@pytest.mark.parametrize("name", ENDLESS_CALLS)
def test_ctrl_c_stops_a_call_and_the_next_one_works(name):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        ENDLESS_CALLS[name](progress=lambda done: os.kill(os.getpid(), signal.SIGINT))
    assert os.listdir() == []
    assert lyapunov.point(pattern="A", a=2.5, iterations=1000).exponent == pytest.approx(-1)


def test_other_threads_run_and_render_during_a_render():
    began, finished = threading.Event(), threading.Event()
    seen = []

    def progress(done):
        seen.append(done)
        began.set()
        if finished.is_set() and done > 0:
            raise InterruptedError

    def small(pattern):
        return lyapunov.render(pattern=pattern, size=(64, 48), iterations=500).exponent

    patterns = ["A" * count + "B" for count in range(1, 9)]
    expected = [small(pattern) for pattern in patterns]
    with ThreadPoolExecutor(5) as pool:
        endless = pool.submit(ENDLESS_CALLS["render"], progress=progress)
        began.wait()
        try:
            np.testing.assert_array_equal(list(pool.map(small, patterns)), expected)
        finally:
            finished.set()
        assert isinstance(endless.exception(), InterruptedError)
    assert seen == sorted(seen)


@pytest.mark.parametrize("terminal", [True, False])
def test_a_bar_is_drawn_and_erased_on_a_terminal_and_kept_out_of_a_log(monkeypatch, terminal):
    class Stream(io.StringIO):
        asked = 0

        def isatty(self):
            self.asked += 1
            if self.asked == 3:
                raise InterruptedError
            return terminal

    monkeypatch.setattr(sys, "stderr", Stream())
    monkeypatch.setattr(lyapunov._watcher, "_QUIET_SECONDS", 0)
    with pytest.raises(InterruptedError):
        ENDLESS_CALLS["render"]()
    text = sys.stderr.getvalue()
    assert (text.startswith("\r[....") and text.endswith("  \r")) if terminal else text == ""


def test_each_backend_draws_a_formula_and_the_interpreter_ends_with_a_render_running(python, backends):
    for backend in [*backends, "auto"]:
        python(f"""
            import threading
            scene = dict({SMALL}, backend="{backend}")
            field = lyapunov.render(**scene)
            assert abs(field.exponent[0, 0] + 1) < 1e-5
            began = threading.Event()
            endless = dict(scene, size=(1000, 1000), progress=lambda done: began.set(), **{ENDLESS})
            threading.Thread(target=lyapunov.render, kwargs=endless, daemon=True).start()
            began.wait()
            """)


def test_a_forked_child_computes_or_says_why_not(python, backends):
    printed = python(f"""
        import multiprocessing, os, sys
        def draw(backend):
            return lyapunov.render(size=(320, 200), backend=backend)
        for backend in {backends}:
            lyapunov.render(backend=backend, **{SMALL})
        expected = draw("auto").exponent
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert all((field.exponent == expected).all() for field in pool.map(draw, ["auto", "cpu"]))
        if os.fork() == 0:
            draw("auto").save("child.png")
            try:
                draw("vulkan")
            except RuntimeError as error:
                print(error)
            sys.exit(7)
        assert os.waitstatus_to_exitcode(os.wait()[1]) == 7
        assert (lyapunov.open("child.png").exponent == expected).all()
        """)
    assert 'use backend="cpu", or spawn the process' in printed
