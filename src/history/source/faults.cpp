#include "history/source/faults.hpp"

#include <utility>

#include "base/errors.hpp"
#include "base/strings.hpp"

namespace ophist::detail {
namespace {

OPHIST_COLD std::string filled_in(MessagePattern wording) {
  std::string text;
  for (const char c : std::string_view(wording.pattern)) {
    if (c == '%') {
      text += in_quotes(std::exchange(wording.first, wording.second));
    } else {
      text += c;
    }
  }
  return text;
}

}  // namespace

Error source_error(const MessagePattern& message, std::string_view hint) {
  return Error(ErrorCode::kMalformed, filled_in(message), std::string(hint));
}

Error needs_compiler(const MessagePattern& message) {
  Error error =
      source_error(message, "write the op out in literals, or use a dump of the built library");
  error.remedy = Remedy::kUseDump;
  return error;
}

void add_context(Error& error, const MessagePattern& context) {
  error.message.insert(0, filled_in(context));
}

bool SpecFault::set(const MessagePattern& message, std::string_view hint) {
  error.emplace(source_error(message, hint));
  return false;
}

bool SpecFault::add_context(const MessagePattern& context) {
  detail::add_context(*error, context);
  return false;
}

std::string_view leading_call(std::string_view code) {
  std::size_t size = 0;
  for (std::size_t open = 0; size < code.size() && code[size] != '\n' && code[size] != '\r';) {
    const char c = code[size];
    if (open == 0 && c != '(' && !is_name_part(c)) break;
    ++size;
    if (c == '(') ++open;
    if (c == ')' && --open == 0) break;
  }
  return code.substr(0, size);
}

}  // namespace ophist::detail
