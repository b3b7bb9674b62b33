#include "engine/formats/tiff_handle.hpp"

#include <algorithm>

namespace lyapunov {

TiffHandle::TiffHandle(InputFile& file) : input_(&file) { open("rmc"); }

TiffHandle::TiffHandle(PendingFile& file, const char* mode) : output_(&file) { open(mode); }

void TiffHandle::open(const char* mode) {
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                 TIFFOpenOptionsFree);
  if (!options) throw std::bad_alloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepFirstError, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), noteWarning, this);
  const auto leaveOpen = [](thandle_t /*handle*/) { return 0; };
  const auto sizeOf = [](thandle_t handle) -> toff_t { return static_cast<TiffHandle*>(handle)->size(); };
  tiff_.reset(TIFFClientOpenExt("TIFF", mode, this, read, write, seek, leaveOpen, sizeOf, nullptr, nullptr,
                                options.get()));
}

void TiffHandle::rethrow() const {
  if (thrown_) std::rethrow_exception(thrown_);
}

tmsize_t TiffHandle::read(thandle_t handle, void* to, tmsize_t count) try {
  TiffHandle& self = *static_cast<TiffHandle*>(handle);
  if (self.input_ == nullptr || self.position_ >= self.size()) return 0;
  const std::uint64_t bytes = std::min<std::uint64_t>(count, self.size() - self.position_);
  self.input_->readInto(self.position_, to, bytes);
  self.position_ += bytes;
  return static_cast<tmsize_t>(bytes);
} catch (const std::exception&) {
  return -1;
}

tmsize_t TiffHandle::write(thandle_t handle, void* from, tmsize_t count) {
  TiffHandle& self = *static_cast<TiffHandle*>(handle);
  try {
    self.output_->overwrite(self.position_, ByteSpan(static_cast<const std::uint8_t*>(from), count));
  } catch (const std::exception&) {
    self.thrown_ = std::current_exception();
    return -1;
  }
  self.position_ += count;
  return count;
}

toff_t TiffHandle::seek(thandle_t handle, toff_t offset, int origin) {
  TiffHandle& self = *static_cast<TiffHandle*>(handle);
  return self.position_ = offset + (origin == SEEK_END   ? self.size()
                                    : origin == SEEK_CUR ? self.position_
                                                         : 0);
}

int TiffHandle::keepFirstError(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format,
                               va_list arguments) {
  std::array<char, 256>& message = static_cast<TiffHandle*>(handle)->message_;
  if (message[0] == '\0') std::vsnprintf(message.data(), message.size(), format, arguments);
  return 1;
}

int TiffHandle::noteWarning(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format,
                            va_list /*arguments*/) {
  TiffHandle& self = *static_cast<TiffHandle*>(handle);
  self.warned_ = true;
  if (std::string_view(format).starts_with("IO error")) self.lostTag_ = true;
  return 1;
}

}  // namespace lyapunov
