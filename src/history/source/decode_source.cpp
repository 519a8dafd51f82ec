#include "history/source/decode_source.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "base/errors.hpp"
#include "base/lines.hpp"
#include "base/strings.hpp"
#include "history/source/faults.hpp"
#include "history/source/names.hpp"
#include "history/source/op_record.hpp"
#include "message/compare.hpp"
#include "ops/schema.hpp"

namespace ophist::detail {
namespace {

class SourceDecoder {
 public:
  SourceDecoder(std::string_view text, Decoding& decoding)
      : lexer_(text), decoding_(decoding), first_(decoding.ops.size()), writer_(decoding.builder) {}

  const std::optional<Error>& decode() {
    refuse_lone_carriage_return();
    for (Registration op; read_registration(lexer_, op);) add(op);
    lexer_.finish();
    if (!lexer_.failure()) refuse_registering_macros(lexer_, decoding_.ops.size() > first_);
    if (!lexer_.failure()) drop_repeats();
    return lexer_.failure();
  }

 private:
  // A compiler ends a line there too. Here a comment would run on, and hide the ops after it.
  void refuse_lone_carriage_return() {
    const std::string_view text = lexer_.text();
    for (std::size_t at = text.find('\r'); at < text.size() - 1; at = text.find('\r', at + 1)) {
      if (text[at + 1] == '\n' || text[at + 1] == '\r') continue;
      return lexer_.fail(at, source_error({"this line ends in a lone CR"},
                                          "save the file with LF or CRLF line ends"));
    }
  }

  void add(Registration& op) {
    if (op.doc_is_constant && !read_doc_constant(op)) return;
    const Ref record = writer_.write(op);
    if (record == 0 || decoding_.builder.overflowed() || is_conditional_.size() == kMaxListSize) {
      return fail(op, record == 0);
    }
    decoding_.ops.push({record, static_cast<Cell>(op.name.offset)});
    is_conditional_.push(lexer_.is_conditional());
  }

  OPHIST_COLD void fail(const Registration& op, bool is_in_call) {
    fail_in_op(lexer_, op, is_in_call ? writer_.error_offset() : op.name.offset,
               is_in_call ? writer_.error() : Builder::overflow_error({}));
  }

  OPHIST_COLD bool read_doc_constant(Registration& op) {
    if (!constants_) constants_.emplace(lexer_.text());
    const std::string_view literals = constants_->literals_of(op.doc.text);
    shared_doc_bytes_ += literals.size();
    static_assert(kMaxSharedDocBytes == 64 << 20);
    if (literals.empty()) {
      fail_in_op(lexer_, op, op.doc.offset,
                 needs_compiler({"its Doc, %, is not one constant of this file", op.doc.text}));
    } else if (shared_doc_bytes_ > kMaxSharedDocBytes) {
      lexer_.fail_at(op.doc.offset, "documentation from constants is past the limit of 64 MiB",
                     ErrorCode::kLimit);
    } else {
      constant_doc_ = SourceLexer(literals).string().value_or("");
      op.doc.text = constant_doc_;
    }
    return !lexer_.failure();
  }

  // A file is one version of its ops, so a repeated name must not be taken for a history. The
  // branches of a condition may repeat an op, as long as they agree on it.
  void drop_repeats() {
    Items& ops = decoding_.ops;
    NameIndex places(ops.size() - first_);
    std::size_t kept = first_;
    for (std::size_t i = first_; i < ops.size(); ++i) {
      const Item op = ops[i];
      const std::string_view name =
          decoding_.builder.blob(op.ref).child(OPHIST_SLOT(kOp, name)).text();
      if (places.insert(name, kept)) {
        ops[kept++] = op;
      } else if (!is_conditional_[i - first_] || !is_same_op(ops[places.find(name)], op)) {
        return fail_on_repeat(op, name, is_conditional_[i - first_]);
      }
    }
    ops.set_size(kept);
  }

  [[nodiscard]] bool is_same_op(Item a, Item b) const {
    return same_value(schema::kOp, decoding_.builder.blob(a.ref), decoding_.builder.blob(b.ref));
  }

  OPHIST_COLD void fail_on_repeat(Item op, std::string_view name, bool is_conditional) {
    lexer_.fail(op.start,
                is_conditional
                    ? needs_compiler({"op % has another definition under a condition", name})
                    : source_error({"op % is registered twice", name}));
  }

  SourceLexer lexer_;
  Decoding& decoding_;
  std::size_t first_;  // Where this file's ops start in `decoding_`.
  OpRecordWriter writer_;
  Buffer<bool, 64> is_conditional_;  // For each of them.
  std::optional<StringConstants> constants_;
  std::string constant_doc_;
  std::size_t shared_doc_bytes_ = 0;
};

}  // namespace

bool is_source_name(std::string_view name) {
  static constexpr char kExtensions[][5] = {".cc", ".cpp", ".cxx", ".c++", ".cu",  ".mm",
                                            ".h",  ".hh",  ".hpp", ".hxx", ".cuh", ".inc"};
  const std::string_view extension = name.substr(std::min(name.rfind('.'), name.size()));
  return std::any_of(std::begin(kExtensions), std::end(kExtensions),
                     [&](std::string_view known) { return equal_ignoring_case(extension, known); });
}

bool may_register_ops(std::string_view text) {
  constexpr std::string_view kStart = "REGISTER_";
  for (std::size_t start = 0; (start = text.find(kStart, start)) != std::string_view::npos;) {
    std::size_t end = start;
    while (end < text.size() && is_name_part(text[end])) ++end;
    if (is_registering_macro(text.substr(start, end - start))) return true;
    start = end;
  }
  return false;
}

Error no_registration(std::string_view name) {
  return with_remedy(Remedy::kUseDump,
                     file_error(ErrorCode::kMalformed, name, "no C++ here has a REGISTER_OP",
                                "if the ops are registered in another way, use a dump of the "
                                "built library"));
}

Status decode_cpp_source(std::string_view text, std::string_view name, Decoding& decoding) {
  SourceDecoder decoder(text, decoding);
  if (const std::optional<Error>& failure = decoder.decode()) {
    Error error = *failure;
    error.location = LineCounter(text, name).locate(error.location.offset);
    return error;
  }
  return Done{};
}

}  // namespace ophist::detail
