#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "tests/fuzz/readers.hpp"

namespace {

const lyapunov::test::Reader* chosenReader = nullptr;

}  // namespace

/// The first argument is the corpus, a folder that is named after the reader. This makes and seeds it.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const std::filesystem::path corpus = *count > 1 ? (*arguments)[1] : "";
  const auto readers = lyapunov::test::readers();
  const auto found = std::find_if(readers.begin(), readers.end(),
                                  [&](auto reader) { return corpus.filename() == reader.name; });
  if (found == readers.end()) {
    std::cerr << "usage: lyapunov-fuzzer FOLDER/READER [LIBFUZZER_OPTION...]\nreaders:";
    for (const auto& reader : readers) std::cerr << ' ' << reader.name;
    std::cerr << '\n';
    std::exit(2);
  }
  chosenReader = &*found;
  std::filesystem::create_directories(corpus);
  int number = 0;
  for (const std::string& sample : chosenReader->samples())
    std::ofstream(corpus / ("sample-" + std::to_string(++number)), std::ios::binary) << sample;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  chosenReader->accepts({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
