#include "engine/animation/ffmpeg.hpp"

#include <future>

#include "engine/platform/process.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {
namespace {

class OnPath {
 public:
  explicit OnPath(const std::string& folder = LYAPUNOV_BINARY_DIR "/tests/platform/tools") {
    setEnvironmentValue("PATH", folder);
  }
  OnPath(const OnPath&) = delete;
  OnPath& operator=(const OnPath&) = delete;
  ~OnPath() { setEnvironmentValue("PATH", old_); }

 private:
  std::string old_ = environmentValue("PATH").value_or("");
};

}  // namespace

TEST_CASE("ffmpeg gets each word and each byte as it is") {
  const OnPath standIn;
  const TempFolder folder;
  const std::vector<std::string> words{
      "", "two words", "\"", R"(a\"b)", R"(ends\)", R"(\\a\\" \\)", "*", "a\tb", "%PATH% & ^", "été 日本 😀"};
  std::string frames(9 << 20, '\0');  // More than the pipe holds.
  for (std::size_t at = 0; at < frames.size(); ++at) frames[at] = static_cast<char>(at);
  PendingFile file(folder.write("été 日本/a 😀.mp4", "old"));
  {
    Ffmpeg ffmpeg(words, file);
    ffmpeg.feed(bytesOf(frames), {});
    ffmpeg.finish({});
  }
  file.publish();
  const std::string written = readBytes(file.path());
  std::string listed;
  for (const std::string& word : words) listed += "[" + word + "]";
  CHECK_THAT(written.substr(0, 1000), mentions("[-xerror]" + listed + "[-y]"));
  CHECK(written.ends_with("]" + frames));
}

TEST_CASE("an ffmpeg that fails or is missing or is stopped leaves the old film and nothing else") {
  const TempFolder folder;
  const auto outcome = [&](const std::string& word, const std::stop_token& stop = {}) -> std::string {
    try {
      PendingFile file(folder.write("a.mp4", "old"));
      Ffmpeg ffmpeg({word}, file);
      ffmpeg.feed(Bytes(32 << 20), stop);
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  };
  {
    const OnPath nothing(folder.path().string());
    CHECK_THAT(outcome("fail"), mentions("not on PATH"));
  }
  const OnPath standIn;
  CHECK(outcome("fail").ends_with("ffmpeg failed: no such codec; at all"));
  std::stop_source stop;
  auto hung = std::async(std::launch::async, outcome, "hang", stop.get_token());
  hung.wait_for(std::chrono::milliseconds(200));
  stop.request_stop();
  CHECK(hung.get() == "interrupted");
  CHECK(folder.read("a.mp4") == "old");
  CHECK(folder.names().size() == 1);
}

}  // namespace lyapunov::test
