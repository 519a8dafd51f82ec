#include "history/source/registration.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "history/source/faults.hpp"
#include "ophist/pbtxt/scalar.hpp"
#include "ops/schema.hpp"

namespace ophist::detail {
namespace {

bool starts_chain(std::string_view macro) {
  return macro == "REGISTER_OP" || macro == "REGISTER_SYSTEM_OP";
}

struct FlagMethod {
  std::string_view name;
  const Field* field;
};

constexpr FlagMethod kFlagMethods[] = {
    {"SetIsStateful", &field_of(schema::kOp, "is_stateful")},
    {"SetDoNotOptimize", &field_of(schema::kOp, "is_stateful")},
    {"SetIsCommutative", &field_of(schema::kOp, "is_commutative")},
    {"SetIsAggregate", &field_of(schema::kOp, "is_aggregate")},
    {"SetAllowsUninitializedInput", &field_of(schema::kOp, "allows_uninitialized_input")},
    {"SetIsDistributedCommunication", &field_of(schema::kOp, "is_distributed_communication")},
};

bool is_number_literal(std::string_view word) {
  const bool is_hex = starts_with(word, "0x") && word.size() > 2;
  const unsigned base = is_hex ? 16 : starts_with(word, "0") ? 8 : 10;
  return !word.empty() && std::all_of(word.begin() + (is_hex ? 2 : 0), word.end(),
                                      [&](char c) { return digit_value(c) < base; });
}

// Reads from the '(' after the macro to the ';'.
class ChainReader {
 public:
  ChainReader(SourceLexer& lexer, Registration& op) : lexer_(lexer), op_(op) {}

  void read(std::string_view macro) {
    op_.name = {{}, lexer_.offset_of(macro)};
    const std::optional<std::string_view> name = lexer_.string();
    if (!name || !lexer_.accept(')') || !starts_chain(macro)) return fail_on_name();
    op_.name.text = *name;
    while (lexer_.accept('.')) read_call();
    if (!lexer_.accept(';') || lexer_.doubt()) fail_on_end();
  }

 private:
  void read_call() {
    method_ = lexer_.word();
    if (!lexer_.accept('(')) return fail_on_method();
    if (method_ == "Attr") {
      op_.attrs.push_back(literal());
    } else if (method_ == "Input") {
      op_.inputs.push_back(literal());
    } else if (method_ == "Output") {
      op_.outputs.push_back(literal());
    } else if (method_ == "SetShapeFn") {
      if (std::exchange(op_.has_shape_function, true)) fail_on_repeat();
      lexer_.skip_arguments();
    } else if (method_ == "Doc") {
      read_doc();
    } else if (method_ == "Deprecated") {
      read_deprecation();
    } else if (method_ == "SetForwardTypeFn" || method_ == "SetReverseTypeFn") {
      lexer_.skip_arguments();
    } else {
      read_flag();
    }
    if (!lexer_.accept(')')) fail_on_argument();
  }

  Spec literal() {
    const std::optional<std::string_view> text = lexer_.string();
    if (!text) fail_on_argument();
    return {text.value_or(""), lexer_.offset_of(method_)};
  }

  void read_doc() {
    if (!op_.doc.text.empty()) fail_on_repeat();
    const std::optional<std::string_view> text = lexer_.string();
    op_.doc_is_constant = !text;
    op_.doc = {text ? *text : lexer_.word(), lexer_.offset_of(method_)};
    if (!text && op_.doc.text.empty()) fail_on_argument();
  }

  void read_deprecation() {
    if (op_.deprecated_in) fail_on_repeat();
    const bool is_negative = lexer_.accept('-');
    // Text format's integers are written as C's are.
    const std::string_view digits = lexer_.word();
    const std::optional<std::int32_t> version =
        is_number_literal(digits) ? pbtxt::Scalar{digits, pbtxt::Scalar::Kind::kInteger}.as_int32()
                                  : std::nullopt;
    if (!version || !lexer_.accept(',')) return fail_on_argument();
    op_.deprecated_in = is_negative ? -*version : *version;
    op_.explanation = literal();
  }

  void read_flag() {
    for (const FlagMethod& flag : kFlagMethods) {
      if (flag.name == method_) return op_.flags.push_back(flag.field);
    }
    fail_on_method();
  }

  [[nodiscard]] std::string_view call_at(std::size_t offset) const {
    return leading_call(lexer_.text().substr(offset));
  }

  OPHIST_COLD void fail_on_name() {
    lexer_.fail(op_.name.offset, needs_compiler({"% does not name its op by a string literal",
                                                 call_at(op_.name.offset)}));
  }

  OPHIST_COLD void fail_on_end() {
    const char next = lexer_.peek();
    const std::size_t offset = next == 0 ? op_.name.offset : lexer_.offset();
    fail(offset, is_name_start(next)
                     ? needs_compiler({"% is in its chain, as a macro would be", call_at(offset)})
                     : source_error({"its chain of calls does not end with ';'"}));
  }

  OPHIST_COLD void fail_on_repeat() {
    fail(lexer_.offset_of(method_), source_error({"% is called twice", method_}));
  }

  OPHIST_COLD void fail_on_method() {
    const char* const pattern = method_ == "SetTypeConstructor"
                                    ? "% runs code that adds to the definition"
                                    : "% is a macro, or no method of an op's builder";
    fail(lexer_.offset_of(method_), needs_compiler({pattern, method_}));
  }

  OPHIST_COLD void fail_on_argument() {
    const std::size_t offset = lexer_.offset_of(method_);
    fail(offset, lexer_.peek() == 0 ? source_error({"this call is never closed"})
                                    : needs_compiler({"% is given something other than literals",
                                                      call_at(offset)}));
  }

  // Branches that exclude each other read as nonsense in a row, so a directive is blamed first.
  OPHIST_COLD void fail(std::size_t offset, Error error) {
    if (lexer_.doubt())
      error = needs_compiler({"part of it depends on this preprocessor directive"});
    fail_in_op(lexer_, op_, lexer_.doubt().value_or(offset), std::move(error));
  }

  SourceLexer& lexer_;
  Registration& op_;
  std::string_view method_;  // The one that is being read.
};

void clear_registration(Registration& op) {
  op.attrs.clear();
  op.inputs.clear();
  op.outputs.clear();
  op.flags.clear();
  op.doc = {};
  op.doc_is_constant = op.has_shape_function = false;
  op.deprecated_in.reset();
}

}  // namespace

bool is_registering_macro(std::string_view word) {
  // The last two make the definition from a C++ type, so all that can be done is to refuse them.
  return starts_chain(word) || word == "REGISTER_TF_OP_SHIM" ||
         word == "REGISTER_RESOURCE_HANDLE_OP";
}

bool read_registration(SourceLexer& lexer, Registration& op) {
  for (std::string_view word; !(word = lexer.next_word_with_r()).empty();) {
    if (!is_registering_macro(word)) continue;
    lexer.watch_from(lexer.offset_of(word));
    if (!lexer.accept('(')) continue;
    clear_registration(op);
    ChainReader(lexer, op).read(word);
    return !lexer.failure();
  }
  return false;
}

void fail_in_op(SourceLexer& lexer, const Registration& op, std::size_t offset, Error error) {
  add_context(error, {"op %: ", op.name.text});
  lexer.fail(offset, std::move(error));
}

}  // namespace ophist::detail
