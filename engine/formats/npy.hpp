#pragma once

#include <bit>

#include "engine/formats/format.hpp"
#include "engine/values/field.hpp"

namespace lyapunov {

extern const Format npyFormat;

/// What begins the name of a type in this machine's byte order.
inline constexpr char npyByteOrder = std::endian::native == std::endian::little ? '<' : '>';

using NpyShape = std::vector<std::int64_t>;

/// Of its field, or its voxels.
NpyShape shapeOf(const Scene& scene);

/// `type` is one such as `f4`.
std::string npyHeader(std::string_view type, const NpyShape& shape);

/// The header of an array, which `file` is or holds.
struct NpyHeader {
  /// `start` is as much of the array as the header takes, or more.
  NpyHeader(const InputFile& file, std::string_view start);

  std::string type;   ///< With its byte order.
  std::string shape;  ///< The numbers and their commas.
  bool byColumns;
  std::size_t size;  ///< The values follow it.
};

/// A float32 array of two dimensions, or of three, whose layers then lie one below another. It is the whole
/// file, or `array` from within it.
Field readNpy(const std::filesystem::path& path);
Field fieldInNpy(const InputFile& file, std::string_view array);

}  // namespace lyapunov
