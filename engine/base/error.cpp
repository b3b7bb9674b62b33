#include "engine/base/error.hpp"

#include <fmt/args.h>

#include <system_error>

namespace lyapunov {
namespace {

std::string joined(std::string_view first, std::string_view joint, std::string_view second) {
  return fmt::format("{}{}{}", first, first.empty() || second.empty() ? "" : joint, second);
}

std::string worded(const Error::Parts& parts, Wording wording) {
  fmt::dynamic_format_arg_store<fmt::format_context> words;
  for (const Mention& mention : parts.mentions) words.push_back(wording(mention));
  std::string subject = joined(
      parts.place, ": ", parts.inFile || parts.setting.empty() ? parts.setting : wording({parts.setting}));
  if (parts.column > 0) subject = joined(subject, ": ", fmt::format("column {}", parts.column));
  return joined(joined(subject, ": ", parts.cause), "; ",
                parts.mentions.empty() ? parts.remedy : fmt::vformat(parts.remedy, words));
}

Error::Parts partsOf(Error::Kind kind, fmt::string_view format, fmt::format_args args) {
  const std::string_view text(format.data(), format.size());
  const std::string cause = fmt::vformat(text.substr(0, text.find("; ")), args);
  const std::string whole = fmt::vformat(text, args);
  return {kind, cause, whole == cause ? "" : whole.substr(cause.size() + 2)};
}

}  // namespace

std::string plainWords(const Mention& mention) { return joined(mention.setting, " ", mention.value); }

Error::Error(Parts parts) : std::runtime_error(worded(parts, plainWords)), parts_(std::move(parts)) {}

Error::Error(Kind kind, fmt::string_view format, fmt::format_args args)
    : Error(partsOf(kind, format, args)) {}

Error Error::about(std::string_view setting, int column) const {
  Parts parts = parts_;
  parts.setting = setting;
  if (column > 0) parts.column = column;
  return Error(parts);
}

Error Error::at(std::string_view place, bool inFile) const {
  Parts parts = parts_;
  parts.inFile |= inFile;
  parts.place = joined(place, ": ", parts.place);
  return Error(parts);
}

Error Error::advise(std::string remedy, std::vector<Mention> mentions) const {
  Parts parts = parts_;
  parts.remedy = std::move(remedy);
  parts.mentions = std::move(mentions);
  return Error(parts);
}

std::string messageOf(const std::exception& error, Wording wording) {
  if (const auto* known = dynamic_cast<const Error*>(&error)) return worded(known->parts(), wording);
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return "out of memory";
  // It is what starting a thread throws.
  const auto* system = dynamic_cast<const std::system_error*>(&error);
  return system != nullptr && system->code() == std::errc::resource_unavailable_try_again
             ? "out of memory or processes for another thread; see ulimit -v and ulimit -u"
             : error.what();
}

}  // namespace lyapunov
