#include "engine/files/zip.hpp"

#include <algorithm>

#include "engine/files/deflate.hpp"

namespace lyapunov {
namespace {

constexpr std::uint32_t localSignature = 0x04034b50;
constexpr std::uint32_t entrySignature = 0x02014b50;
constexpr std::uint32_t end64Signature = 0x06064b50;
constexpr std::uint32_t locatorSignature = 0x07064b50;
constexpr std::uint32_t endSignature = 0x06054b50;
// Of each record's fixed part.
constexpr std::size_t localBytes = 30;
constexpr std::size_t entryBytes = 46;
constexpr std::size_t end64Bytes = 56;
constexpr std::size_t locatorBytes = 20;
constexpr std::size_t endBytes = 22;

constexpr std::uint64_t zip64Version = 45;
constexpr std::uint64_t zip64Tag = 1;
/// In a size or an offset, it says that the number is in a ZIP64 record.
constexpr std::uint64_t seeZip64 = 0xffffffff;
constexpr std::uint64_t storedMethod = 0;
constexpr std::uint64_t deflateMethod = 8;
/// Deflate spends at least two bits on a run of 258 bytes.
constexpr std::uint64_t mostDeflateRatio = 1032;

/// Each number takes so many bytes, the lowest first.
void appendFields(Bytes& to, std::initializer_list<std::pair<std::uint64_t, int>> fields) {
  for (const auto& [value, size] : fields) {
    for (int place = 0; place < size; ++place) to.push_back(static_cast<std::uint8_t>(value >> 8 * place));
  }
}

/// What a local header and a directory entry both have. The date is the first, 1 January 1980, so that equal
/// contents make equal files.
void appendSharedFields(Bytes& to, std::uint32_t crc, std::string_view name, std::uint64_t extraBytes) {
  appendFields(to, {{zip64Version, 2}, {0, 2}, {storedMethod, 2}, {0, 2}, {0x21, 2}, {crc, 4}});
  appendFields(to, {{seeZip64, 4}, {seeZip64, 4}, {name.size(), 2}, {extraBytes, 2}});
}

Bytes localHeader(std::string_view name, std::uint32_t crc, std::uint64_t size) {
  Bytes header;
  appendFields(header, {{localSignature, 4}});
  appendSharedFields(header, crc, name, 20);
  appendBytes(header, bytesOf(name));
  appendFields(header, {{zip64Tag, 2}, {16, 2}, {size, 8}, {size, 8}});
  return header;
}

}  // namespace

void ZipWriter::begin(std::string name) {
  endMember();
  name_ = std::move(name);
  size_ = crc_ = 0;
  file_.write(localHeader(name_, crc_, size_));
}

void ZipWriter::write(ByteSpan bytes) {
  file_.write(bytes);
  crc_ = crcOf(bytes, crc_);
  size_ += bytes.size();
}

void ZipWriter::endMember() {
  if (name_.empty()) return;
  const Bytes header = localHeader(name_, crc_, size_);
  file_.overwrite(headerAt_, header);
  appendFields(directory_, {{entrySignature, 4}, {zip64Version, 2}});
  appendSharedFields(directory_, crc_, name_, 28);
  // No comment, the first disk, and no attributes.
  appendFields(directory_, {{0, 2}, {0, 2}, {0, 2}, {0, 4}, {seeZip64, 4}});
  appendBytes(directory_, bytesOf(name_));
  appendFields(directory_, {{zip64Tag, 2}, {24, 2}, {size_, 8}, {size_, 8}, {headerAt_, 8}});
  headerAt_ += header.size() + size_;
  ++members_;
}

void ZipWriter::finish() {
  endMember();
  Bytes& tail = directory_;
  const std::uint64_t size = directory_.size();
  appendFields(tail, {{end64Signature, 4}, {end64Bytes - 12, 8}, {zip64Version, 2}, {zip64Version, 2}});
  appendFields(tail, {{0, 4}, {0, 4}, {members_, 8}, {members_, 8}, {size, 8}, {headerAt_, 8}});
  appendFields(tail, {{locatorSignature, 4}, {0, 4}, {headerAt_ + size, 8}, {1, 4}});
  appendFields(tail, {{endSignature, 4}, {0, 2}, {0, 2}, {members_, 2}, {members_, 2}});
  appendFields(tail, {{size, 4}, {std::min(headerAt_, seeZip64), 4}, {0, 2}});
  file_.write(tail);
}

ZipReader::ZipReader(InputFile& file) : file_(file) {
  constexpr std::uint64_t longestComment = 0xffff;
  const std::uint64_t tailAt = file.size() - std::min(file.size(), locatorBytes + endBytes + longestComment);
  const std::string tail = file.read(tailAt, file.size() - tailAt);
  const std::size_t endAt = tail.rfind("PK\5\6");
  if (endAt == std::string::npos) throw file.problem("the file is truncated: its archive has no directory");
  const std::string end = record(tailAt + endAt, endSignature, endBytes);
  std::uint64_t count = readLittleEndian(end.substr(10, 2));
  std::uint64_t at = readLittleEndian(end.substr(16, 4));
  if (endAt >= locatorBytes && readLittleEndian(tail.substr(endAt - locatorBytes, 4)) == locatorSignature) {
    const std::string end64 =
        record(readLittleEndian(tail.substr(endAt - locatorBytes + 8, 8)), end64Signature, end64Bytes);
    count = readLittleEndian(end64.substr(32, 8));
    at = readLittleEndian(end64.substr(48, 8));
  }
  for (; count > 0; --count) at = readEntry(at);
}

std::string ZipReader::record(std::uint64_t at, std::uint32_t signature, std::size_t size) {
  std::string bytes = file_.read(at, size);
  if (readLittleEndian(bytes.substr(0, 4)) != signature) throw file_.problem("its archive is damaged");
  return bytes;
}

std::uint64_t ZipReader::readEntry(std::uint64_t at) {
  const std::string entry = record(at, entrySignature, entryBytes);
  const auto field = [&](std::size_t offset, std::size_t size) {
    return readLittleEndian(entry.substr(offset, size));
  };
  Member member{.encrypted = (field(8, 2) & 1U) != 0,
                .method = field(10, 2),
                .crc = field(16, 4),
                .size = field(24, 4),
                .packedSize = field(20, 4),
                .headerAt = field(42, 4)};
  const std::string name = file_.read(at + entryBytes, field(28, 2));
  const std::string extras = file_.read(at + entryBytes + name.size(), field(30, 2));
  for (std::size_t from = 0; from + 4 <= extras.size();) {
    std::string block = extras.substr(from + 4, readLittleEndian(extras.substr(from + 2, 2)));
    const bool isZip64 = readLittleEndian(extras.substr(from, 2)) == zip64Tag;
    from += 4 + block.size();
    for (std::uint64_t* number : {&member.size, &member.packedSize, &member.headerAt}) {
      if (!isZip64 || *number != seeZip64) continue;
      *number = readLittleEndian(block.substr(0, 8));
      block.erase(0, 8);
    }
  }
  members_.insert_or_assign(name, member);
  return at + entryBytes + name.size() + extras.size() + field(32, 2);
}

std::string ZipReader::read(const std::string& name, std::uint64_t limit) {
  const Member& member = members_.at(name);
  if (member.encrypted || (member.method != storedMethod && member.method != deflateMethod)) {
    throw file_.problem(fmt::format(
        "{} is encrypted, or compressed with another method than Deflate; save it plainly", name));
  }
  if (member.method == deflateMethod) limit = std::min<std::uint64_t>(limit, UINT32_MAX);
  if (member.size > limit) throw file_.problem(fmt::format("{} is past the limit of {} bytes", name, limit));
  const std::string header = record(member.headerAt, localSignature, localBytes);
  const std::uint64_t dataAt = member.headerAt + localBytes + readLittleEndian(header.substr(26, 2)) +
                               readLittleEndian(header.substr(28, 2));
  std::optional<std::string> bytes = file_.read(dataAt, member.packedSize);
  if (member.method == deflateMethod)
    bytes = inflated(*bytes, std::min(member.size, member.packedSize * mostDeflateRatio), Wrapping::None);
  if (!bytes || bytes->size() != member.size || crcOf(bytesOf(*bytes)) != member.crc)
    throw file_.problem(fmt::format("{} in it is damaged", name));
  return std::move(*bytes);
}

}  // namespace lyapunov
