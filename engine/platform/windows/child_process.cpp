#include "engine/platform/child_process.hpp"

#include <fmt/format.h>

#include <utility>

#include "engine/platform/process.hpp"
#include "engine/platform/shared_library.hpp"
#include "engine/platform/windows/win32.hpp"

namespace lyapunov {
namespace {

constexpr DWORD inputBufferBytes = 4 << 20;

/// Beside this program, or on PATH. CreateProcess would also run one that lay in the working folder.
std::wstring programCalled(const std::string& name) {
  const std::wstring folders =
      ownFolder().native() + L';' + win32::wide(environmentValue("PATH").value_or(""));
  std::wstring found = win32::filled([&](wchar_t* text, DWORD size) {
    return SearchPathW(folders.c_str(), win32::wide(name).c_str(), L".exe", size, text, nullptr);
  });
  if (found.empty()) throw SystemFault(std::errc::no_such_file_or_directory);
  return found;
}

/// msvcrt's tmpfile would make it in the root of the drive, where users cannot write.
win32::Handle scratchFile() {
  const std::wstring folder =
      win32::filled([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); });
  std::array<wchar_t, MAX_PATH> name{};
  win32::Handle file;
  if (GetTempFileNameW(folder.c_str(), L"lya", 0, name.data()) != 0) {
    file = win32::open(name.data(), GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING,
                       FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
  }
  if (!file)
    throw SystemFault(std::errc::io_error, fmt::format("{}: {}", lastFault().what(), win32::utf8(folder)));
  return file;
}

}  // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& words, const Draft& /*output*/) {
  const std::wstring program = programCalled(words.front());
  win32::Handle log = scratchFile();
  std::array<HANDLE, 2> ends{};
  if (CreatePipe(&ends[0], &ends[1], nullptr, inputBufferBytes) == 0) throw lastFault();
  const win32::Handle theirs(ends[0]);
  win32::Handle ours(ends[1]);
  // With no window it has a console of its own.
  win32::Started started =
      win32::start(program, words, {theirs.get(), log.get(), log.get()}, CREATE_NO_WINDOW);
  log_ = win32::readerOf(std::move(log));
  input_ = ours.release();
  process_ = started.process.release();
  job_ = started.job.release();
}

ChildProcess::~ChildProcess() {
  // Until it has ended, its output cannot be removed.
  TerminateJobObject(job_, 1);
  WaitForSingleObject(process_, INFINITE);
  for (HANDLE handle : {input_, process_, job_}) {
    if (handle != nullptr) CloseHandle(handle);
  }
}

bool ChildProcess::feed(std::span<const std::uint8_t> bytes, const std::stop_token& stop) {
  const std::stop_callback onStop(stop, [this] { TerminateJobObject(job_, 1); });
  for (DWORD sent = 0; !bytes.empty(); bytes = bytes.subspan(sent)) {
    if (WriteFile(input_, bytes.data(), win32::portionOf(bytes.size()), &sent, nullptr) == 0) return false;
  }
  return true;
}

ChildProcess::Ending ChildProcess::wait(const std::stop_token& stop) {
  if (input_ != nullptr) CloseHandle(std::exchange(input_, nullptr));
  const std::stop_callback onStop(stop, [this] { TerminateJobObject(job_, 1); });
  WaitForSingleObject(process_, INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(process_, &status);
  return {static_cast<int>(status), false};
}

}  // namespace lyapunov
