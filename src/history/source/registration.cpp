#include "history/source/registration.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "ops/schema.hpp"

namespace ophist::detail {
namespace {

// It takes the definition from a class, and not from a chain of calls.
constexpr std::string_view kShimMacro = "REGISTER_TF_OP_SHIM";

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

std::optional<std::int32_t> integer_literal(std::string_view text) {
  const bool is_hex = starts_with(text, "0x") || starts_with(text, "0X");
  const int base = is_hex ? 16 : starts_with(text, "0") ? 8 : 10;
  text.remove_prefix(is_hex ? 2 : 0);
  text = text.substr(0, text.find_last_not_of("uUlL") + 1);
  std::int32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// Reads from the '(' after the macro to the ';'.
class ChainReader {
 public:
  ChainReader(SourceLexer& lexer, Registration& op) : lexer_(lexer), op_(op) {}

  void read(std::string_view macro) {
    op_.name = {{}, lexer_.offset_of(macro)};
    const std::optional<std::string_view> name = lexer_.string();
    if (!name || !lexer_.accept(')') || macro == kShimMacro) {
      const std::string call = quoted_call(lexer_.text().substr(op_.name.offset));
      return lexer_.fail(op_.name.offset,
                         needs_compiler(call + " does not name its op by a string literal"));
    }
    op_.name.text = *name;
    while (lexer_.accept('.')) read_call();
    if (lexer_.accept(';')) {
      if (lexer_.doubt()) fail_on_directive();
    } else if (is_name_start(lexer_.peek())) {
      fail(lexer_.offset(), needs_compiler(next_call() + " is in its chain, as a macro would be"));
    } else {
      fail(lexer_.peek() == 0 ? op_.name.offset : lexer_.offset(),
           Error(ErrorCode::kMalformed, "its chain of calls does not end with ';'"));
    }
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
      refuse_repeat(std::exchange(op_.has_shape_function, true));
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
    refuse_repeat(!op_.doc.text.empty());
    const std::optional<std::string_view> text = lexer_.string();
    op_.doc_is_constant = !text;
    op_.doc = {text ? *text : lexer_.word(), lexer_.offset_of(method_)};
    if (!text && op_.doc.text.empty()) fail_on_argument();
  }

  void read_deprecation() {
    refuse_repeat(op_.deprecated_in.has_value());
    const bool is_negative = lexer_.accept('-');
    const std::optional<std::int32_t> version = integer_literal(lexer_.word());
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

  [[nodiscard]] std::string next_call() const {
    return quoted_call(lexer_.text().substr(lexer_.offset()));
  }

  OPHIST_COLD void refuse_repeat(bool is_repeat) {
    if (!is_repeat) return;
    fail(lexer_.offset_of(method_),
         Error(ErrorCode::kMalformed, std::string(method_) + " is called twice"));
  }

  OPHIST_COLD void fail_on_method() {
    fail(lexer_.offset_of(method_),
         needs_compiler(method_ == "SetTypeConstructor"
                            ? "SetTypeConstructor runs code that adds to the definition"
                            : in_quotes(method_) + " is a macro, or no method of an op's builder"));
  }

  OPHIST_COLD void fail_on_argument() {
    const std::size_t offset = lexer_.offset_of(method_);
    if (lexer_.peek() == 0 && lexer_.offset() == lexer_.text().size()) {
      return fail(offset, Error(ErrorCode::kMalformed, "this call is never closed"));
    }
    fail(offset, needs_compiler(quoted_call(lexer_.text().substr(offset)) +
                                " is given something other than literals"));
  }

  OPHIST_COLD void fail_on_directive() {
    lexer_.fail(*lexer_.doubt(),
                about_op(op_, needs_compiler("part of it depends on this preprocessor directive")));
  }

  // Branches that exclude each other read as nonsense in a row, so a directive is blamed first.
  OPHIST_COLD void fail(std::size_t offset, Error error) {
    if (lexer_.doubt()) return fail_on_directive();
    lexer_.fail(offset, about_op(op_, std::move(error)));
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
  return word == "REGISTER_OP" || word == "REGISTER_SYSTEM_OP" || word == kShimMacro;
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

Error about_op(const Registration& op, Error error) {
  error.message = "op " + in_quotes(op.name.text) + ": " + error.message;
  return error;
}

Error needs_compiler(std::string message) {
  return with_remedy(Remedy::kUseDump,
                     Error(ErrorCode::kMalformed, std::move(message),
                           "write the op out in literals, or use a dump of the built library"));
}

std::string quoted_call(std::string_view code) {
  std::size_t size = 0;
  for (std::size_t open = 0; size < code.size() && code[size] != '\n' && code[size] != '\r';) {
    const char c = code[size];
    if (open == 0 && c != '(' && !is_name_part(c)) break;
    ++size;
    if (c == '(') ++open;
    if (c == ')' && --open == 0) break;
  }
  return in_quotes(code.substr(0, size));
}

}  // namespace ophist::detail
