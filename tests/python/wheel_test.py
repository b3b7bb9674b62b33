import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import lyapunov
import numpy as np


def test_pip_installs_a_module_that_needs_nothing_of_the_build(source, build, python, backends):
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(
        [sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", "new"], check=True
    )
    new = Path("new/bin/python").absolute()
    pip = [
        new,
        "-B",
        "-m",
        "pip",
        "install",
        "--no-index",
        "--no-cache-dir",
        "--ignore-installed",
        "--no-deps",
    ]
    subprocess.run([*pip, f"--config-settings=build={build}", source], check=True, env=clean)

    scene = {"map": "henon", "param": {"a": (0.1, 0.3), "b": (0.2, 0.3)}, "size": (8, 8), "iterations": 200}
    loaded = python(
        f"""
        print(open("/proc/self/maps").read(), end="drivers")
        for backend in {backends}:
            lyapunov.render(backend=backend, **{scene}).save(backend + ".npy")
        print(open("/proc/self/maps").read())
        """,
        executable=new,
        env=clean,
    )
    assert f"{build}/lib/" not in loaded and f"{build}/python/" not in loaded
    before_drivers = loaded.split("drivers")[0]
    for library in ("libtbb.", "libfmt.", "libtiff.", "libhwy.", "libOpenCL.", "libvulkan."):
        assert library not in before_drivers
    assert "site-packages/lyapunov/lib/libtbb-lyapunov." in before_drivers
    for backend in backends:
        np.testing.assert_allclose(np.load(backend + ".npy"), lyapunov.render(**scene).exponent, rtol=1e-5)

    (site,) = Path("new/lib").glob("*/site-packages")
    (licences,) = site.glob("lyapunov-*.dist-info/licenses")
    if shutil.which("dpkg-query"):
        packages = [line.split(":")[0] for line in (licences / "SOURCES").read_text().splitlines()]
        assert len(packages) == len([*site.glob("lyapunov/lib/*.so*")]) - 1  # All but Lyapunov's own.
        for package in packages:
            for name in re.findall(r"common-licenses/([\w.-]*\w)", (licences / package).read_text()):
                assert (licences / name).exists()
