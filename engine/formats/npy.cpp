#include "engine/formats/npy.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

constexpr std::string_view npySignature = "\x93NUMPY";
/// A header is never near this long.
constexpr std::uint64_t longestNpyHeader = 1 << 17;

std::unique_ptr<FormatWriter> makeNpyWriter(const WriterContext& context) {
  context.file.requireRoom(context.scene.fieldSize().pixels() * sizeof(float));
  context.file.write(npyHeader("f4", shapeOf(context.scene)));
  return std::make_unique<FormatWriter>(context);
}

/// The value of a key in the header's dictionary, less its quotes or brackets.
std::string_view npyValue(const InputFile& file, std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  const std::string_view rest = colon == std::string_view::npos ? "" : trimmed(header.substr(colon + 1));
  if (rest.empty()) throw file.problem(fmt::format("its header has no '{}'", key));
  if (rest[0] == '(') return rest.substr(1, rest.find(')') - 1);
  if (rest[0] == '\'' || rest[0] == '"') return rest.substr(1, rest.find(rest[0], 1) - 1);
  return trimmed(rest.substr(0, rest.find_first_of(",}")));
}

Size npyShape(const InputFile& file, std::string_view shape) {
  std::vector<std::string_view> sides = split(shape, ',');
  if (trimmed(sides.back()).empty()) sides.pop_back();
  Size size;
  if (sides.size() == 2)
    size = {parseInt(file.path().string(), sides[1]), parseInt(file.path().string(), sides[0])};
  if (sides.size() == 3) {
    const std::string name = file.path().string();
    const std::int64_t rows = std::int64_t{std::max(0, parseInt(name, sides[0]))} * parseInt(name, sides[1]);
    if (std::in_range<int>(rows)) size = {parseInt(name, sides[2]), static_cast<int>(rows)};
  }
  if (size.width < 1 || size.height < 1) {
    throw file.problem(fmt::format("the array's shape is ({}); a field's is (height, width)", shape));
  }
  return size;
}

std::vector<float> columnsToRows(const std::vector<float>& columns, Size size) {
  std::vector<float> rows(columns.size());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    rows[index] = columns[index % size.width * size.height + index / size.width];
  }
  return rows;
}

/// `fill` copies so many bytes of the values, of which there are `available`.
Field fieldAfter(const InputFile& file, const NpyHeader& header, std::uint64_t available, const auto& fill) {
  if (const std::string float32{npyByteOrder, 'f', '4'}; header.type != float32) {
    throw file.problem(fmt::format("the array's type is '{}', not float32; save it with .astype('{}')",
                                   header.type, float32));
  }
  Field field{.size = npyShape(file, header.shape)};
  const std::uint64_t bytes = field.size.pixels() * sizeof(float);
  if (bytes > available)
    throw file.problem(fmt::format("the array is truncated: it has {} of its {} bytes", available, bytes));
  field.exponents.resize(field.size.pixels());
  fill(field.exponents.data(), bytes);
  if (const auto sides = split(header.shape, ',');
      header.byColumns && sides.size() > 2 && !trimmed(sides[2]).empty())
    throw file.problem("its voxels are in Fortran's order; save numpy.ascontiguousarray of them");
  if (header.byColumns) field.exponents = columnsToRows(field.exponents, field.size);
  if (std::ranges::any_of(field.exponents, [](float value) { return std::isnan(value); }))
    throw file.problem("the array holds NaN, which no field of exponents does");
  return field;
}

}  // namespace

const Format npyFormat{"NumPy array", {".npy"}, {npySignature}, BandEncoding::Exponents, makeNpyWriter};

NpyShape shapeOf(const Scene& scene) {
  if (scene.volume.layers != 0) return {scene.volume.layers, scene.size.height, scene.size.width};
  return {scene.fieldSize().height, scene.fieldSize().width};
}

// Version 1.0: the signature, the version, a 16-bit length, and a Python dictionary padded to 64 bytes.
std::string npyHeader(std::string_view type, const NpyShape& shape) {
  std::string text = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                                 npyByteOrder, type, fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  const std::size_t prefix = npySignature.size() + 4;
  text.resize(roundUp<std::size_t>(prefix + text.size() + 1, 64) - prefix, ' ');
  text.back() = '\n';
  return std::string(npySignature) + std::string{1, 0, static_cast<char>(text.size()), 0} + text;
}

NpyHeader::NpyHeader(const InputFile& file, std::string_view start) {
  if (!npySignature.starts_with(start.substr(0, npySignature.size())))
    throw file.problem("not a NumPy .npy file");
  const auto part = [&](std::size_t at, std::uint64_t count) {
    if (at + count > start.size()) throw file.problem("the array is truncated: it ends within its header");
    return start.substr(at, count);
  };
  const std::size_t lengthAt = npySignature.size() + 2;
  const std::string_view length = part(lengthAt, part(npySignature.size(), 1)[0] == 1 ? 2 : 4);
  const std::string_view text = part(lengthAt + length.size(), readLittleEndian(length));
  type = npyValue(file, text, "descr");
  shape = npyValue(file, text, "shape");
  byColumns = npyValue(file, text, "fortran_order") == "True";
  size = lengthAt + length.size() + text.size();
}

Field readNpy(const std::filesystem::path& path) {
  InputFile file(path);
  const NpyHeader header(file, file.read(0, std::min(file.size(), longestNpyHeader)));
  return fieldAfter(file, header, file.size() - header.size,
                    [&](float* values, std::size_t bytes) { file.readInto(header.size, values, bytes); });
}

Field fieldInNpy(const InputFile& file, std::string_view array) {
  const NpyHeader header(file, array);
  return fieldAfter(file, header, array.size() - header.size, [&](float* values, std::size_t bytes) {
    std::memcpy(values, array.data() + header.size, bytes);
  });
}

}  // namespace lyapunov
