#include "engine/files/input_file.hpp"

#include "engine/platform/fault.hpp"

#include <system_error>

namespace lyapunov {

InputFile::InputFile(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  size_ = std::filesystem::file_size(path_, error);
  if (error) throw problem(error.message());
  if (size_ == 0) throw problem("the file is empty");
  try {
    file_ = openToRead(path_);
  } catch (const SystemFault& fault) {
    throw problem(fault.what());
  }
}

bool InputFile::startsWith(std::string_view signature) {
  // A file that ends within the signature is one of this kind, cut short.
  return signature.starts_with(read(0, std::min<std::uint64_t>(size_, signature.size())));
}

void InputFile::requireBytes(std::uint64_t offset, std::uint64_t count) const {
  if (offset > size_ || count > size_ - offset) {
    throw problem(fmt::format("the file is truncated: it ends after {} bytes", size_));
  }
}

std::string InputFile::read(std::uint64_t offset, std::size_t count) {
  requireBytes(offset, count);
  std::string bytes(count, '\0');
  readInto(offset, bytes.data(), count);
  return bytes;
}

void InputFile::readInto(std::uint64_t offset, void* to, std::size_t count) {
  requireBytes(offset, count);
  if (!seekTo(file_.get(), offset) || std::fread(to, 1, count, file_.get()) != count) {
    throw problem("the file cannot be read to its end");
  }
}

std::FILE* InputFile::rewound() {
  if (!seekTo(file_.get(), 0)) throw problem("the file cannot be read from its start");
  return file_.get();
}

Error InputFile::problem(std::string_view cause) const { return badInput("{}: {}", path_.string(), cause); }

}  // namespace lyapunov
