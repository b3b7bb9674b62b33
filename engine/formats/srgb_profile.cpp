#include "engine/formats/srgb_profile.hpp"

#include <array>
#include <cmath>

#include "engine/base/geometry.hpp"
#include "engine/colour/colour_spaces.hpp"

namespace lyapunov {
namespace {

/// CIE XYZ in units of 1/65536.
using IccXyz = std::array<std::uint32_t, 3>;

// sRGB's primaries, adapted by the Bradford transform to the D50 white that they add up to.
constexpr IccXyz iccWhite{0xf6d6, 0x10000, 0xd32d};
constexpr IccXyz iccRed{0x6fa2, 0x38f5, 0x0390};
constexpr IccXyz iccGreen{0x6299, 0xb785, 0x18da};
constexpr IccXyz iccBlue{0x249b, 0x0f86, 0xb6c3};
constexpr std::size_t iccHeaderSize = 128;

void appendZeros(Bytes& to, std::size_t count) { appendBytes(to, Bytes(count)); }

Bytes iccElement(std::string_view type) {
  Bytes element(type.begin(), type.end());
  appendZeros(element, 4);
  return element;
}

Bytes xyzElement(const IccXyz& xyz) {
  Bytes element = iccElement("XYZ ");
  for (const std::uint32_t value : xyz) appendBigEndian(element, value);
  return element;
}

Bytes curveElement() {
  constexpr int points = 1024;
  Bytes element = iccElement("curv");
  appendBigEndian(element, points);
  for (int point = 0; point < points; ++point) {
    appendBigEndian(element,
                    static_cast<std::uint32_t>(std::lround(decodeSrgb(point / (points - 1.0)) * 0xffff)), 2);
  }
  return element;
}

Bytes descriptionElement(std::string_view text) {
  constexpr std::size_t emptyUnicodeAndScriptCodeParts = 78;
  Bytes element = iccElement("desc");
  appendBigEndian(element, static_cast<std::uint32_t>(text.size() + 1));
  appendBytes(element, bytesOf(text));
  appendZeros(element, 1 + emptyUnicodeAndScriptCodeParts);
  return element;
}

Bytes textElement(std::string_view text) {
  Bytes element = iccElement("text");
  appendBytes(element, bytesOf(text));
  appendZeros(element, 1);
  return element;
}

Bytes iccHeader(std::size_t profileSize) {
  constexpr std::size_t illuminantAt = 68;
  Bytes header;
  appendBigEndian(header, static_cast<std::uint32_t>(profileSize));
  appendZeros(header, 4);
  appendBigEndian(header, 0x02100000);
  appendBytes(header, bytesOf("mntrRGB XYZ "));
  // A fixed date, so that one scene always gives the same file.
  for (const std::uint32_t part : {2000, 1, 1, 0, 0, 0}) appendBigEndian(header, part, 2);
  appendBytes(header, bytesOf("acsp"));
  header.resize(illuminantAt);
  for (const std::uint32_t value : iccWhite) appendBigEndian(header, value);
  header.resize(iccHeaderSize);
  return header;
}

}  // namespace

Bytes srgbProfile() {
  struct Tagged {
    std::vector<std::string_view> tags;
    Bytes element;
  };
  const std::vector<Tagged> parts{
      {{"desc"}, descriptionElement("sRGB")},    {{"cprt"}, textElement("No copyright")},
      {{"wtpt"}, xyzElement(iccWhite)},          {{"rXYZ"}, xyzElement(iccRed)},
      {{"gXYZ"}, xyzElement(iccGreen)},          {{"bXYZ"}, xyzElement(iccBlue)},
      {{"rTRC", "gTRC", "bTRC"}, curveElement()}};
  std::size_t tagCount = 0;
  for (const Tagged& part : parts) tagCount += part.tags.size();
  const std::size_t elementsAt = iccHeaderSize + 4 + 12 * tagCount;

  Bytes table;
  Bytes elements;
  appendBigEndian(table, static_cast<std::uint32_t>(tagCount));
  for (const Tagged& part : parts) {
    for (const std::string_view tag : part.tags) {
      appendBytes(table, bytesOf(tag));
      appendBigEndian(table, static_cast<std::uint32_t>(elementsAt + elements.size()));
      appendBigEndian(table, static_cast<std::uint32_t>(part.element.size()));
    }
    appendBytes(elements, part.element);
    elements.resize(roundUp<std::size_t>(elements.size(), 4));
  }
  Bytes profile = iccHeader(elementsAt + elements.size());
  appendBytes(profile, table);
  appendBytes(profile, elements);
  return profile;
}

}  // namespace lyapunov
