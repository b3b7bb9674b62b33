// Stands in for ffmpeg: it writes its arguments, each in brackets, and then its input to the file that the
// last one names. It opens that twice, as ffmpeg does. With `fail` it complains instead, and with `hang`
// never reads.
#include <array>
#include <fstream>
#include <thread>

#include "engine/platform/files.hpp"
#include "engine/platform/process.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

int main(int argc, char** argv) {
  const std::vector<std::string> words = lyapunov::startProgram(argc, argv);
#ifdef _WIN32
  _setmode(0, _O_BINARY);
#endif
  const std::filesystem::path path = words.back().substr(std::string_view("file:").size());
  std::ofstream file(path, std::ios::binary);
  for (const std::string& word : words) {
    if (word == "fail") return std::fputs("no such codec\r\nat all\r\nand so on\r\n", stderr) < 0 ? 2 : 1;
    if (word == "hang") std::this_thread::sleep_for(std::chrono::minutes(10));
    file << '[' << word << ']';
  }
  std::array<char, 4096> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin))
    file.write(block.data(), static_cast<std::streamsize>(count));
  return file.flush() && std::ifstream(path) ? 0 : 3;
}
