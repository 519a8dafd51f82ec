#include "history/decode_ops.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/lines.hpp"
#include "base/strings.hpp"
#include "history/source/decode_source.hpp"
#include "ops/schema.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {
namespace {

// ELF, Mach-O for one processor and for several, a Windows DLL, and a static library.
bool is_compiled_library(std::string_view bytes) {
  static constexpr char kMagic[][12] = {"\177ELF", "\xCF\xFA\xED\xFE", "\xCA\xFE\xBA\xBE", "MZ\x90",
                                        "MZx",     "!<arch>\n"};
  return std::any_of(std::begin(kMagic), std::end(kMagic),
                     [&](std::string_view magic) { return starts_with(bytes, magic); });
}

bool starts_as_op_list(std::string_view text) {
  Scanner scanner(text);
  return is_name_start(scanner.peek()) && scanner.field_name() == "op";
}

// Other schemas have `op { ... }` at their top too, and unknown fields are kept, so such a file
// would read as ops with no name.
const Item* find_op_of_other_schema(const Decoding& decoding, std::size_t first) {
  for (const Item* item = decoding.ops.begin() + first; item != decoding.ops.end(); ++item) {
    const Blob op = decoding.builder.blob(item->ref);
    if (op[OPHIST_SLOT(kOp, name)] == 0 && op[schema::kOp.unknown_slot] != 0) return item;
  }
  return nullptr;
}

OPHIST_COLD Error other_schema_error(std::string_view text, std::string_view name,
                                     std::size_t offset) {
  const bool is_api_def = text.find("graph_op_name", offset) != std::string_view::npos;
  Error error(ErrorCode::kMalformed,
              is_api_def ? "this is an ApiDef, which documents an op, not a list of ops"
                         : "this op has no name and has unknown fields, as in another schema");
  error.location = LineCounter(text, name).locate(offset);
  return with_remedy(Remedy::kReadAsText, std::move(error));
}

// For bytes that gave no definition as an OpList. `as_list` is what they gave instead.
OPHIST_COLD Result<OpFormat> decode_other_form(std::string_view bytes, std::string_view name,
                                               Decoding& decoding, CppPolicy cpp,
                                               const Result<OpFormat>& as_list) {
  if (is_compiled_library(bytes)) {
    return with_remedy(
        Remedy::kUseDump,
        file_error(ErrorCode::kMalformed, name, "this is a compiled library, not a list of ops",
                   "give its C++ source, or a dump of the library"));
  }
  if (starts_as_op_list(bytes) || is_wide_or_binary(bytes)) return as_list;
  const std::size_t first = decoding.ops.size();
  if (Status status = cpp(bytes, name, decoding); !status) return status.error();
  if (decoding.ops.size() > first) return OpFormat::kSource;
  const bool has_include =
      starts_with(bytes, "#include") || bytes.find("\n#include") < bytes.size();
  if (!is_source_name(name) && (as_list || !has_include)) return as_list;
  return no_registration(name);
}

}  // namespace

OPHIST_COLD Status refuse_cpp(std::string_view bytes, std::string_view name,
                              Decoding& /*decoding*/) {
  if (bytes.find("\nREGISTER_OP") == std::string_view::npos && !starts_with(bytes, "REGISTER_OP") &&
      !is_source_name(name))
    return Done{};
  return file_error(ErrorCode::kBadRequest, name, "this is C++ source, not a list of ops",
                    "load_all() and OpList read the REGISTER_OPs of C++");
}

Status read_cpp(std::string_view bytes, std::string_view name, Decoding& decoding) {
  return may_register_ops(bytes) ? decode_cpp_source(bytes, name, decoding) : Done{};
}

Result<OpFormat> decode_ops(std::string_view bytes, std::string_view name, Decoding& decoding,
                            CppPolicy cpp) {
  const std::size_t first = decoding.ops.size();
  const Result<Encoding> encoding = decode_op_list(bytes, name, decoding);
  if (!encoding) {
    if (encoding.error().code != ErrorCode::kMalformed) return encoding.error();
    decoding.ops.set_size(first);
    return decode_other_form(bytes, name, decoding, cpp, encoding.error());
  }
  if (*encoding == Encoding::kBinary) return OpFormat::kBinary;
  if (decoding.ops.size() == first) {  // To text format, a directive is a comment.
    return decode_other_form(bytes, name, decoding, cpp, OpFormat::kText);
  }
  if (const Item* const op = find_op_of_other_schema(decoding, first))
    return other_schema_error(bytes, name, op->start);
  return OpFormat::kText;
}

}  // namespace ophist::detail
