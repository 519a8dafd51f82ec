#include "base/errors.hpp"

#include "ophist/console.hpp"
#include "ophist/limits.hpp"

namespace ophist {

std::string format_diagnostic(const Location& location, std::string_view message,
                              std::string_view hint) {
  std::string text = printable(location.file);
  if (location.line != 0) {
    text += ':' + std::to_string(location.line) + ':' + std::to_string(location.column);
  }
  text += text.empty() ? "error: " : ": error: ";
  text += printable(message) + '\n';
  if (!location.excerpt.empty()) {
    text += "  " + location.excerpt + "\n  " + std::string(location.caret, ' ') + "^\n";
  }
  if (!hint.empty()) text += "  hint: " + printable(hint) + '\n';
  return text;
}

OPHIST_COLD Error::Error(ErrorCode its_code, std::string its_message, std::string its_hint) noexcept
    : code(its_code), message(std::move(its_message)), hint(std::move(its_hint)) {}
OPHIST_COLD Error::Error(const Error& other) = default;
OPHIST_COLD Error::Error(Error&& other) noexcept = default;
OPHIST_COLD Error& Error::operator=(const Error& other) = default;
OPHIST_COLD Error& Error::operator=(Error&& other) noexcept = default;
OPHIST_COLD Error::~Error() = default;

std::string Error::to_string() const { return format_diagnostic(location, message, hint); }

namespace detail {

Error file_error(ErrorCode code, std::string_view file, std::string_view message,
                 std::string_view hint) {
  Error error(code, std::string(message), std::string(hint));
  error.location.file = file;
  return error;
}

Error with_remedy(Remedy remedy, Error error) {
  error.remedy = remedy;
  return error;
}

Error input_too_large(std::string_view file) {
  return file_error(ErrorCode::kLimit, file, "the input is past the size limit of 2 GiB");
}

std::string too_deep_message() {
  return sentence({"messages are nested past the limit of ", kMaxNesting, " levels"});
}

std::string too_many_values_message() {
  return sentence({"the input is past the limit of ", kMaxListSize, " values in one field"});
}

Error out_of_memory() noexcept {
  // Short enough for every standard library to keep inside the string object.
  return Error(ErrorCode::kOutOfMemory, "out of memory");
}

}  // namespace detail
}  // namespace ophist
