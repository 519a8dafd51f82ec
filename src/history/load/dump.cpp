#include "history/load/dump.hpp"

#include <algorithm>
#include <string>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "message/decode.hpp"
#include "ops/build_schema.hpp"

namespace ophist::detail {
namespace {

constexpr std::string_view kDumpSignature = "# ophist-dump ";
constexpr std::string_view kDumpLinePrefix = "#:";

std::string_view dump_text(std::string_view bytes) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return bytes.substr(starts_with(bytes, kMark) ? kMark.size() : 0);
}

// The comments at the top, with each prefix blanked, so that an error has its true line and column.
std::string uncommented_header(std::string_view text) {
  std::string header;
  while (starts_with(text, "#")) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    if (starts_with(line, kDumpLinePrefix)) {
      header.append(kDumpLinePrefix.size(), ' ') += line.substr(kDumpLinePrefix.size());
    } else {
      header += line;
    }
    text.remove_prefix(line.size());
  }
  return header;
}

}  // namespace

bool is_dump(std::string_view bytes) { return starts_with(dump_text(bytes), kDumpSignature); }

Result<Ref> decode_dump_header(std::string_view bytes, std::string_view name, Builder& builder) {
  const std::string_view text = dump_text(bytes);
  const std::string_view rest = text.substr(kDumpSignature.size());
  if (rest.substr(0, rest.find_first_of(" \t\r\n")) != "1") {
    return file_error(ErrorCode::kMalformed, name, "the dump's format needs a newer ophist");
  }
  return decode_text(schema::kBuild, uncommented_header(text), name, builder);
}

}  // namespace ophist::detail
