#pragma once

#include <pybind11/pybind11.h>

#include <lyapunov/control.hpp>
#include <optional>

namespace lyapunov::python {

/// Does the work on a thread of its own, which never touches Python. Meanwhile this one, without the GIL,
/// wakes now and then to run signal handlers and `watcher.show(done)`. If either raises, the work is stopped.
/// Warnings are appended to `watcher.warnings`.
void watch(pybind11::handle watcher, const std::function<void(const api::Control&)>& work);

template <class Work>
auto watched(pybind11::handle watcher, const Work& work) {
  std::optional<decltype(work(api::Control()))> result;
  watch(watcher, [&](const api::Control& control) { result.emplace(work(control)); });
  return *std::move(result);
}

/// For when the interpreter has ended, and left daemon threads in the middle of their calls.
void stopAllCalls();
/// For a forked child, which has none of their threads.
void forgetAllCalls();

/// A file's name, which a message may quote, need not be UTF-8.
pybind11::str decoded(const std::string& text);

}  // namespace lyapunov::python
