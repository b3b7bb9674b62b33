#pragma once

#include <map>
#include <string>

#include "engine/files/input_file.hpp"
#include "engine/files/pending_file.hpp"

// ZIP archives, by PKWARE's APPNOTE.TXT.
namespace lyapunov {

/// Streams members into an empty file, uncompressed and always as ZIP64.
class ZipWriter {
 public:
  explicit ZipWriter(PendingFile& file) : file_(file) {}

  /// Ends the last member, and begins one with an ASCII name.
  void begin(std::string name);
  void write(ByteSpan bytes);
  /// Ends the last member and the archive.
  void finish();

 private:
  void endMember();

  PendingFile& file_;
  std::string name_;  ///< Empty until a member begins.
  std::uint64_t headerAt_ = 0;
  std::uint64_t size_ = 0;
  std::uint32_t crc_ = 0;
  Bytes directory_;
  std::uint64_t members_ = 0;
};

/// Reads stored and deflated members. Whatever is wrong with the archive is bad input that names it.
class ZipReader {
 public:
  /// The file must outlive this.
  explicit ZipReader(InputFile& file);

  bool has(const std::string& name) const { return members_.contains(name); }
  /// Refuses a member of more than `limit` bytes.
  std::string read(const std::string& name, std::uint64_t limit = UINT64_MAX);

 private:
  struct Member {
    bool encrypted;
    std::uint64_t method;
    std::uint64_t crc;
    std::uint64_t size;
    std::uint64_t packedSize;
    std::uint64_t headerAt;
  };

  /// Gives the offset of the next.
  std::uint64_t readEntry(std::uint64_t at);
  std::string record(std::uint64_t at, std::uint32_t signature, std::size_t size);

  InputFile& file_;
  std::map<std::string, Member> members_;
};

}  // namespace lyapunov
