"""The progress and the warnings of a call into the engine."""

import sys
import time
import warnings
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

Progress = bool | Callable[[float], object] | None

_QUIET_SECONDS = 0.5
_BAR_WIDTH = 30
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def _someone_is_looking() -> bool:
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return in_notebook or (sys.stderr is not None and sys.stderr.isatty())


class Watcher:
    def __init__(self, progress: Progress) -> None:
        self.warnings: list[str] = []
        self._progress = progress
        self._began = time.monotonic()
        self._line = ""

    def show(self, done: float) -> None:
        if callable(self._progress):
            self._progress(done)
            return
        elapsed = time.monotonic() - self._began
        wanted = _someone_is_looking() if self._progress is None else self._progress
        if wanted and elapsed >= _QUIET_SECONDS:
            bar = "#" * int(done * _BAR_WIDTH)
            left = f"  {elapsed * (1 - done) / done:.0f} s left" if done > 0 else ""
            self._draw(f"[{bar:.<{_BAR_WIDTH}}] {int(done * 100):2}%{left}")

    def erase(self) -> None:
        self._draw("")

    def _draw(self, line: str) -> None:
        if line != self._line:
            text = "\r" + line.ljust(len(self._line))
            print(text, end="" if line else "\r", file=sys.stderr, flush=True)
            self._line = line


def watched(
    progress: Progress,
    call: Callable[Concatenate[Watcher, _Arguments], _Result],
    *arguments: _Arguments.args,
    **keywords: _Arguments.kwargs,
) -> _Result:
    """Its warnings point at the line that called its caller."""
    watcher = Watcher(progress)
    try:
        result = call(watcher, *arguments, **keywords)
    finally:
        watcher.erase()
    for message in watcher.warnings:
        warnings.warn(message, stacklevel=3)
    return result
