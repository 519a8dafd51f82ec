#include "history/source/decode_source.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/lines.hpp"
#include "base/strings.hpp"
#include "history/source/names.hpp"
#include "history/source/op_record.hpp"
#include "ops/schema.hpp"

namespace ophist::detail {
namespace {

class SourceDecoder {
 public:
  SourceDecoder(std::string_view text, Decoding& decoding)
      : lexer_(text), decoding_(decoding), first_(decoding.ops.size()), writer_(decoding.builder) {}

  const std::optional<Error>& decode() {
    for (Registration op; !decoding_.builder.overflowed() && read_registration(lexer_, op);)
      add(op);
    if (decoding_.builder.overflowed()) lexer_.fail(0, Builder::overflow_error({}));
    lexer_.finish();
    if (!lexer_.failure()) refuse_registering_macros(lexer_, decoding_.ops.size() > first_);
    if (!lexer_.failure()) drop_repeats();
    return lexer_.failure();
  }

 private:
  void add(Registration& op) {
    if (is_conditional_.size() == kMaxListSize) {
      return lexer_.fail(op.name.offset, Builder::overflow_error({}));
    }
    if (op.doc_is_constant && !read_doc_constant(op)) return;
    const Result<Ref> record = writer_.write(op);
    if (!record) return lexer_.fail(record.error().location.offset, record.error());
    decoding_.ops.push({*record, static_cast<Cell>(op.name.offset)});
    is_conditional_.push_back(lexer_.is_conditional());
  }

  OPHIST_COLD bool read_doc_constant(Registration& op) {
    if (!constants_) constants_.emplace(lexer_.text());
    const std::string_view literals = constants_->literals_of(op.doc.text);
    shared_doc_bytes_ += literals.size();
    if (literals.empty()) {
      lexer_.fail(op.doc.offset,
                  about_op(op, needs_compiler("its Doc, " + in_quotes(op.doc.text) +
                                              ", is not one constant of this file")));
    } else if (shared_doc_bytes_ > kMaxSharedDocBytes) {
      lexer_.fail(op.doc.offset,
                  Error(ErrorCode::kLimit, "documentation from constants is past the limit of " +
                                               std::to_string(kMaxSharedDocBytes >> 20) + " MiB"));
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
      } else if (!is_conditional_[i - first_]) {
        return lexer_.fail(op.start, Error(ErrorCode::kMalformed,
                                           "op " + in_quotes(name) + " is registered twice"));
      } else if (ops[places.find(name)].ref != op.ref) {
        return lexer_.fail(op.start, needs_compiler("op " + in_quotes(name) +
                                                    " has another definition under a condition"));
      }
    }
    ops.set_size(kept);
  }

  SourceLexer lexer_;
  Decoding& decoding_;
  std::size_t first_;  // Where this file's ops start in `decoding_`.
  OpRecordWriter writer_;
  std::vector<bool> is_conditional_;  // For each of them.
  std::optional<StringConstants> constants_;
  std::string constant_doc_;
  std::size_t shared_doc_bytes_ = 0;
};

}  // namespace

bool is_source_name(std::string_view name) {
  constexpr std::string_view kExtensions[] = {".cc", ".cpp", ".cxx", ".c++", ".cu",  ".mm",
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
