#include "engine/platform/windows/win32.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {
namespace {

/// A program in a console of its own, which this process joins to read its screen and to press Ctrl-C.
class InConsole {
 public:
  InConsole(const TempFolder& folder, std::vector<std::string> words) {
    // cmd.exe holds the console open while it waits for input.
    std::array<HANDLE, 2> ends{};
    REQUIRE(CreatePipe(&ends[0], &ends[1], nullptr, 0));
    const win32::Handle input(ends[0]);
    typing_.reset(ends[1]);
    const win32::Handle nowhere = win32::open("NUL", GENERIC_WRITE);
    const std::wstring system =
        win32::filled([](wchar_t* text, DWORD size) { return GetSystemDirectoryW(text, size); });
    holder_ = win32::start(system + L"\\cmd.exe", {"cmd.exe"}, {input.get(), nowhere.get(), nowhere.get()},
                           CREATE_NO_WINDOW);
    FreeConsole();
    REQUIRE(eventually([&] { return AttachConsole(GetProcessId(holder_.process.get())) != 0; }));
    // Ignoring Ctrl-C is inherited, and a handler is not.
    SetConsoleCtrlHandler(nullptr, FALSE);
    SetConsoleCtrlHandler([](DWORD /*event*/) { return TRUE; }, TRUE);
    screen_.reset(CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE, win32::shareAll, nullptr,
                              OPEN_EXISTING, 0, nullptr));
    words.insert(words.begin(), builtProgram());
    program_ = win32::start(win32::wide(words.front()), words, {input.get(), screen_.get(), screen_.get()}, 0,
                            win32::unlimited(folder.path()).c_str());
  }
  InConsole(const InConsole&) = delete;
  InConsole& operator=(const InConsole&) = delete;
  ~InConsole() { FreeConsole(); }

  std::string screen() const {
    std::wstring text(1000, L' ');
    DWORD count = 0;
    ReadConsoleOutputCharacterW(screen_.get(), text.data(), static_cast<DWORD>(text.size()), {0, 0}, &count);
    return win32::utf8(text);
  }

  DWORD status() const {
    DWORD status = 0;
    WaitForSingleObject(program_.process.get(), 60'000);
    GetExitCodeProcess(program_.process.get(), &status);
    return status;
  }

 private:
  win32::Handle typing_;
  win32::Started holder_;
  win32::Handle screen_;
  win32::Started program_;
};

}  // namespace

TEST_CASE("a console gets a progress bar and Ctrl-C stops the render and leaves the old file") {
  const TempFolder folder;
  folder.write("old.png", "old");
  const InConsole render(folder, {"render", "--backend", "cpu", "--threads", "1", "--iterations", "1e7",
                                  "--no-cycle-exit", "-o", "old.png", "-o", "new.npy"});
  REQUIRE(eventually([&] { return render.screen().starts_with("[...."); }));
  REQUIRE(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0));
  CHECK(render.status() == 130);
  CHECK_THAT(render.screen(), mentions("lyapunov: interrupted") && !mentions("left"));
  CHECK(folder.names() == std::vector<std::string>{"old.png"});
  CHECK(folder.read("old.png") == "old");
}

TEST_CASE("a console shows names in any script") {
  const TempFolder folder;
  const InConsole render(folder, {"render", "été Ляпунов.toml"});
  CHECK(render.status() == 2);
  CHECK_THAT(render.screen(), mentions("lyapunov: été Ляпунов.toml: cannot be read"));
}

TEST_CASE("a console shows the accents in a command's output") {
  const TempFolder folder;
  const InConsole render(folder, {"render", "--backend", "cpu", "--size", "8x8", "-o", "été.png"});
  CHECK(render.status() == 0);
  CHECK_THAT(render.screen(), mentions("été.png"));
}

}  // namespace lyapunov::test
