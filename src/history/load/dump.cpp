#include "history/load/dump.hpp"

#include <string>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "message/decode.hpp"
#include "ops/build_schema.hpp"

namespace ophist::detail {
namespace {

constexpr std::string_view kDumpSignature = "# ophist-dump ";
constexpr std::string_view kDumpLinePrefix = "#:";

std::string_view without_mark(std::string_view bytes) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return bytes.substr(starts_with(bytes, kMark) ? kMark.size() : 0);
}

std::string_view after_space(std::string_view text) {
  while (!text.empty() && is_space(text[0])) text.remove_prefix(1);
  return text;
}

// The comments at the top, with each prefix blanked, so that an error has its true line and column.
std::string uncommented_header(std::string_view text) {
  std::string header;
  for (std::string_view rest = after_space(text); starts_with(rest, "#");
       rest = after_space(text)) {
    header += text.substr(0, text.size() - rest.size());
    const std::string_view line = rest.substr(0, rest.find('\n'));
    const std::size_t blanked = starts_with(line, kDumpLinePrefix) ? kDumpLinePrefix.size() : 0;
    header.append(blanked, ' ') += line.substr(blanked);
    text = rest.substr(line.size());
  }
  return header;
}

}  // namespace

bool is_dump(std::string_view bytes) {
  return starts_with(after_space(without_mark(bytes)), kDumpSignature);
}

Result<Ref> decode_dump_header(std::string_view bytes, std::string_view name, Builder& builder) {
  const std::string_view text = without_mark(bytes);
  const std::string_view rest = after_space(text).substr(kDumpSignature.size());
  if (rest.substr(0, rest.find_first_of(" \t\r\n")) != "1") {
    return file_error(ErrorCode::kMalformed, name, "the dump's format needs a newer ophist");
  }
  return decode_text(schema::kBuild, uncommented_header(text), name, builder);
}

}  // namespace ophist::detail
