#include "app/python/watched_call.hpp"

#include <cxxabi.h>

#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace lyapunov::python {
namespace {

constexpr std::chrono::milliseconds watchInterval{50};

struct Call {
  std::stop_source stop;
  std::future<void> end;
};

/// The GIL guards it.
std::vector<Call*> calls;

/// For whatever may take the GIL. An interpreter that is ending kills daemon threads there, and unwinding
/// would free its objects and the call.
#ifdef __GLIBCXX__
auto neverUnwinding(const auto& step) try { return step(); } catch (const abi::__forced_unwind&) {
  for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
}
#else  // macOS ends a thread without unwinding it.
auto neverUnwinding(const auto& step) { return step(); }
#endif

/// Whether the call ended within the interval.
bool waitWithoutGil(const Call& call) {
  PyThreadState* const thread = PyEval_SaveThread();
  const bool ended = call.end.wait_for(watchInterval) == std::future_status::ready;
  neverUnwinding([&] { PyEval_RestoreThread(thread); });
  return ended;
}

/// False if an exception is set.
bool checkIn(pybind11::handle watcher, double done) {
  if (PyErr_CheckSignals() != 0) return false;
  PyObject* const result = PyObject_CallMethod(watcher.ptr(), "show", "d", done);
  Py_XDECREF(result);
  return result != nullptr;
}

}  // namespace

void watch(pybind11::handle watcher, const std::function<void(const api::Control&)>& work) {
  std::atomic<double> done = 0;
  std::vector<std::string> warnings;
  Call call;
  const api::Control control{call.stop.get_token(), [&](double share) { done = share; },
                             [&](const std::string& message) { warnings.push_back(message); }};
  calls.reserve(calls.size() + 1);
  call.end = std::async(std::launch::async, [&] { work(control); });
  calls.push_back(&call);
  std::optional<pybind11::error_already_set> raised;
  while (!waitWithoutGil(call)) {
    if (raised || neverUnwinding([&] { return checkIn(watcher, done); })) continue;
    raised.emplace();
    call.stop.request_stop();
  }
  std::erase(calls, &call);
  if (raised) throw *std::move(raised);
  for (const std::string& message : warnings) watcher.attr("warnings").attr("append")(decoded(message));
  call.end.get();
}

void stopAllCalls() {
  for (Call* call : calls) call->stop.request_stop();
  for (Call* call : calls) call->end.wait();
}

void forgetAllCalls() { calls.clear(); }

pybind11::str decoded(const std::string& text) {
  return pybind11::reinterpret_steal<pybind11::str>(
      PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

}  // namespace lyapunov::python
