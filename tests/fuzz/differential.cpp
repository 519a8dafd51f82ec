// ophist and libprotobuf give the same verdict and the same value, but for the differences that
// docs/text-format.md lists.
#include <algorithm>

#include "base/strings.hpp"
#include "fuzz.hpp"
#include "ophist/ophist.hpp"
#include "peer/peer.hpp"

namespace ophist::test {
namespace {

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool has_unknown_fields(const OpList& list) {
  return std::any_of(list.ops().begin(), list.ops().end(),
                     [](Op op) { return !unknown_fields(op).empty(); });
}

// An unknown field with an empty list, or an unknown name in a map entry that is replaced, leaves
// no trace in the ops, so it is the peer's complaint that shows why it refused.
bool is_deliberately_accepted(std::string_view input) {
  const std::string complaint = bench::peer_complaint(std::string(input));
  const std::string_view first_line = input.substr(0, input.find('\n'));
  return has(complaint, "has no field named") ||
         has(complaint, "Unknown enumeration value of \"DT_") ||
         has(complaint, "Unknown enumeration value of \"TFT_") || has(first_line, ".pbtxt") ||
         has(first_line, "goo.gle/") || has(input, "<<") ||
         detail::starts_with(input, "\xEF\xBB\xBF");
}

bool is_deliberately_refused(const Error& error) {
  return has(error.message, "UTF-8") || has(error.message, "lone CR") ||
         error.code == ErrorCode::kLimit ||
         (has(error.message, "backslash") && has(error.location.excerpt, "\\U001"));
}

void compare_text(std::string_view input, const Result<OpList>& ours) {
  const auto theirs = bench::peer_parse_ops(std::string(input));
  if (ours && theirs) {
    // TextFormat holds on to map entries with one key until they have been through binary.
    const auto settled = bench::peer_parse_ops(theirs->binary(), /*binary=*/true);
    insist(settled && *to_text(ours->ops()) == settled->text(), "both read the same text");
    const auto binary = OpList::parse(theirs->binary());
    insist(binary && *to_text(binary->ops()) == settled->text(), "the same ops read from binary");
    const auto formatted = bench::peer_parse_ops(*pbtxt::format(input));
    insist(formatted && formatted->text() == theirs->text(), "formatting keeps what it reads");
  } else if (ours) {
    insist(is_deliberately_accepted(input), "only ophist accepts it");
  } else if (theirs) {
    insist(is_deliberately_refused(ours.error()), "only libprotobuf accepts it");
  }
}

}  // namespace

void fuzz(std::string_view input) {
  const auto ours = OpList::parse(input);
  if (!ours || !ours->is_binary()) return compare_text(input, ours);
  const auto theirs = bench::peer_parse_ops(std::string(input), /*binary=*/true);
  if (theirs && !has_unknown_fields(*ours)) {
    insist(*to_text(ours->ops()) == theirs->text(), "both read the same binary");
  }
}

}  // namespace ophist::test
