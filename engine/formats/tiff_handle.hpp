#pragma once

#include <tiffio.h>

#include <array>
#include <exception>

#include "engine/files/input_file.hpp"
#include "engine/files/pending_file.hpp"

namespace lyapunov {

/// libtiff over a file that stays the caller's, with its messages kept from stderr.
class TiffHandle {
 public:
  /// It reads the strips as they are.
  explicit TiffHandle(InputFile& file);
  TiffHandle(PendingFile& file, const char* mode);
  TiffHandle(const TiffHandle&) = delete;
  TiffHandle& operator=(const TiffHandle&) = delete;

  /// Null if the file could not be opened.
  TIFF* get() const { return tiff_.get(); }
  void release() { tiff_.reset(); }
  /// libtiff drops, with a mere warning, a tag whose value lies past the end of the file.
  bool lostTag() const { return lostTag_; }
  bool complained() const { return warned_ || message_[0] != '\0'; }
  std::string cause() const { return message_.data(); }
  /// Throws what a write threw, which says more than libtiff's message.
  void rethrow() const;

 private:
  void open(const char* mode);
  std::uint64_t size() const { return input_ != nullptr ? input_->size() : output_->size(); }

  static tmsize_t read(thandle_t handle, void* to, tmsize_t count);
  static tmsize_t write(thandle_t handle, void* from, tmsize_t count);
  static toff_t seek(thandle_t handle, toff_t offset, int origin);
  [[gnu::format(printf, 4, 0)]] static int keepFirstError(TIFF* tiff, void* handle, const char* module,
                                                          const char* format, va_list arguments);
  static int noteWarning(TIFF* tiff, void* handle, const char* module, const char* format, va_list arguments);

  InputFile* input_ = nullptr;
  PendingFile* output_ = nullptr;
  std::uint64_t position_ = 0;
  std::exception_ptr thrown_;
  bool warned_ = false;
  bool lostTag_ = false;
  std::array<char, 256> message_{};
  std::unique_ptr<TIFF, decltype(&TIFFCleanup)> tiff_{nullptr, TIFFCleanup};
};

}  // namespace lyapunov
