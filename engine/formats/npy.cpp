#include "engine/formats/npy.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

constexpr std::string_view npySignature = "\x93NUMPY";
constexpr std::string_view npyFloat32 = std::endian::native == std::endian::little ? "<f4" : ">f4";

/// Version 1.0: the signature, the version, a 16-bit length, and a Python dictionary padded to 64 bytes.
std::string npyHeader(const Scene& scene) {
  const Size size = scene.fieldSize();
  const int layers = scene.volume.layers;
  std::string text = fmt::format(
      "{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}), }}", npyFloat32,
      layers != 0 ? fmt::format("{}, {}", layers, scene.size.height) : fmt::to_string(size.height),
      size.width);
  const std::size_t prefix = npySignature.size() + 4;
  text.resize(roundUp<std::size_t>(prefix + text.size() + 1, 64) - prefix, ' ');
  text.back() = '\n';
  return std::string(npySignature) + std::string{1, 0, static_cast<char>(text.size()), 0} + text;
}

std::unique_ptr<FormatWriter> makeNpyWriter(const WriterContext& context) {
  context.file.requireRoom(context.scene.fieldSize().pixels() * sizeof(float));
  context.file.write(npyHeader(context.scene));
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

}  // namespace

const Format npyFormat{"NumPy array", {".npy"}, {npySignature}, BandEncoding::Exponents, makeNpyWriter};

Field readNpy(const std::filesystem::path& path) {
  InputFile file(path);
  if (!file.startsWith(npySignature)) throw file.problem("not a NumPy .npy file");
  const std::size_t lengthAt = npySignature.size() + 2;
  std::string length = file.read(lengthAt, file.read(npySignature.size(), 1)[0] == 1 ? 2 : 4);
  std::reverse(length.begin(), length.end());
  const std::string header = file.read(lengthAt + length.size(), readBigEndian(length));

  if (const std::string_view type = npyValue(file, header, "descr"); type != npyFloat32) {
    throw file.problem(
        fmt::format("the array's type is '{}', not float32; save it with .astype('{}')", type, npyFloat32));
  }
  Field field{.size = npyShape(file, npyValue(file, header, "shape"))};
  const std::uint64_t dataAt = lengthAt + length.size() + header.size();
  const std::uint64_t bytes = field.size.pixels() * sizeof(float);
  file.requireBytes(dataAt, bytes);
  field.exponents.resize(field.size.pixels());
  file.readInto(dataAt, field.exponents.data(), bytes);
  if (npyValue(file, header, "fortran_order") == "True") {
    if (std::ranges::count(npyValue(file, header, "shape"), ',') > 1 &&
        !trimmed(split(npyValue(file, header, "shape"), ',')[2]).empty())
      throw file.problem("its voxels are in Fortran's order; save numpy.ascontiguousarray of them");
    field.exponents = columnsToRows(field.exponents, field.size);
  }
  if (std::any_of(field.exponents.begin(), field.exponents.end(),
                  [](float value) { return std::isnan(value); })) {
    throw file.problem("the array holds NaN, which no field of exponents does");
  }
  return field;
}

}  // namespace lyapunov
