#include "engine/platform/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>

namespace lyapunov::win32 {
namespace {

/// The one line from which a C program gets these words back.
std::wstring commandLine(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "\"" : " \"";
    // Backslashes are plain, except that those before a quotation mark are doubled.
    std::size_t backslashes = 0;
    for (const char letter : word) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\') += '"';
  }
  return wide(line);
}

}  // namespace

std::wstring wide(std::string_view utf8) {
  std::wstring text(utf8.size(), L'\0');
  const auto size = static_cast<int>(utf8.size());
  text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, text.data(), size));
  return text;
}

std::string utf8(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                                   static_cast<int>(bytes.size()), nullptr, nullptr));
  return bytes;
}

std::wstring unlimited(const std::filesystem::path& path) {
  std::wstring whole = absolutePath(path).native();
  if (whole.size() < MAX_PATH || whole.starts_with(LR"(\\?\)")) return whole;
  return whole.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + whole.substr(1) : LR"(\\?\)" + whole;
}

Handle open(const std::filesystem::path& path, DWORD access, DWORD creation, DWORD flags,
            SECURITY_ATTRIBUTES* security) {
  HANDLE handle = CreateFileW(unlimited(path).c_str(), access, shareAll, security, creation, flags, nullptr);
  return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

OpenFile readerOf(Handle file) {
  const int number = _open_osfhandle(reinterpret_cast<std::intptr_t>(file.get()), _O_RDONLY | _O_BINARY);
  if (number < 0) throw SystemFault(std::errc::too_many_files_open);
  std::ignore = file.release();
  OpenFile stream(_fdopen(number, "rb"));
  if (stream) return stream;
  _close(number);
  throw SystemFault(std::errc::too_many_files_open);
}

Started start(const std::wstring& program, const std::vector<std::string>& words,
              const std::array<HANDLE, 3>& streams, DWORD flags, const wchar_t* folder) {
  const auto check = [](bool done) {
    if (!done) throw lastFault();
  };
  std::array<HANDLE, 3> passed{};
  std::array<Handle, 3> owned;
  for (std::size_t index = 0; index < streams.size(); ++index) {
    check(DuplicateHandle(GetCurrentProcess(), streams[index], GetCurrentProcess(), &passed[index], 0, TRUE,
                          DUPLICATE_SAME_ACCESS) != 0);
    owned[index].reset(passed[index]);
  }
  SIZE_T bytes = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
  std::vector<char> storage(bytes);
  STARTUPINFOEXW startup{.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data())};
  check(InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &bytes) != 0);
  const std::shared_ptr<void> attributes(startup.lpAttributeList, DeleteProcThreadAttributeList);
  check(UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  static_cast<void*>(passed.data()), sizeof passed, nullptr, nullptr) != 0);
  startup.StartupInfo = {.cb = sizeof startup,
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdInput = passed[0],
                         .hStdOutput = passed[1],
                         .hStdError = passed[2]};

  Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  check(job && SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits));

  std::wstring line = commandLine(words);
  PROCESS_INFORMATION made{};
  check(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                       flags | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, nullptr, folder,
                       &startup.StartupInfo, &made) != 0);
  Started started{Handle(made.hProcess), std::move(job)};
  const Handle thread(made.hThread);
  if (AssignProcessToJobObject(started.job.get(), made.hProcess) == 0) {
    const SystemFault fault = lastFault();
    TerminateProcess(made.hProcess, 1);
    throw SystemFault(fault);
  }
  ResumeThread(thread.get());
  return started;
}

}  // namespace lyapunov::win32
