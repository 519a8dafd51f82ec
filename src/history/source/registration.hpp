// One `REGISTER_OP("Name").Attr("...")...;` as it is written, before its specs are understood.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "history/source/lexer.hpp"
#include "message/schema.hpp"

namespace ophist::detail {

/// The string that one call in the chain is given.
struct Spec {
  std::string_view text;
  std::size_t offset = 0;  ///< Of the method's name.
};

/// Its strings live as long as the lexer that read it.
struct Registration {
  Spec name;  ///< Its offset is that of the macro.
  std::vector<Spec> attrs;
  std::vector<Spec> inputs;
  std::vector<Spec> outputs;
  std::vector<const Field*> flags;  ///< The fields of OpDef that are set to true.
  Spec doc;
  bool doc_is_constant = false;  ///< The text of `doc` is the name of a constant.
  std::optional<std::int32_t> deprecated_in;
  Spec explanation;
  bool has_shape_function = false;
};

/// Whether `word` is one of TensorFlow's macros that register an op.
bool is_registering_macro(std::string_view word);

/// Reads the next registration into `op`, whose lists it reuses. False at the end of the text, and
/// if the lexer has failed.
bool read_registration(SourceLexer& lexer, Registration& op);

/// Fails the lexer with `error`, which is about `op`.
OPHIST_COLD void fail_in_op(SourceLexer& lexer, const Registration& op, std::size_t offset,
                            Error error);

}  // namespace ophist::detail
