import os
import subprocess
import sys
import textwrap
from pathlib import Path

import lyapunov
import pytest

os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def source():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def build():
    return Path(os.environ["LYAPUNOV_BINARY_DIR"])


@pytest.fixture
def command(build):
    def run(*words):
        return subprocess.run(
            [build / "bin/lyapunov", *words], check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    return run


@pytest.fixture
def python():
    """Runs a script in an interpreter of its own, which must end well and say nothing on stderr."""

    def run(script, executable=sys.executable, **options):
        ended = subprocess.run(
            [executable, "-B", "-c", "import lyapunov\n" + textwrap.dedent(script)],
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
            **options,
        )
        assert (ended.returncode, ended.stderr) == (0, "")
        return ended.stdout

    return run


@pytest.fixture(scope="session")
def backends():
    found = {device.id.split(":")[0] for device in lyapunov.devices()}
    assert found >= {"cpu", *filter(None, os.environ.get("LYAPUNOV_REQUIRE_BACKENDS", "").split(","))}
    return sorted(found)
