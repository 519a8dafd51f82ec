// From a registration to the OpDef that TensorFlow makes of it.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "base/name_index.hpp"
#include "history/source/registration.hpp"
#include "history/source/specs.hpp"
#include "message/builder.hpp"

namespace ophist::detail {

/// The strings of every registration that it is given must outlive it.
class OpRecordWriter {
 public:
  explicit OpRecordWriter(Builder& builder) : builder_(builder) {}

  /// Of an error's location, only the offset is set. As in TensorFlow, an op that is built may
  /// still be invalid.
  Result<Ref> write(const Registration& op);

 private:
  struct AttrPart : AttrSpec {
    Ref description = 0;
    Ref record_of_spec = 0;  // 0 once an arg or the Doc has added to what the spec says.
  };

  struct ArgPart : ArgSpec {
    const Field* type_field = nullptr;  // Of ArgDef: the one that `type` goes into.
    DType dtype = DType::kInvalid;
    Ref description = 0;
  };

  struct ParsedAttr {
    std::string_view text;
    AttrPart attr;
  };

  std::optional<Error> read_specs(const Registration& op);
  std::optional<Error> add_attr(std::string_view text);
  std::optional<Error> add_arg(std::string_view text);
  std::optional<Error> add_doc(std::string_view text);
  AttrPart& changed_attr(std::size_t place);
  Ref write_attr(const AttrPart& attr);
  Ref write_arg(const ArgPart& arg);
  Ref write_op(const Registration& op);

  Builder& builder_;
  std::vector<AttrPart> attrs_;
  std::vector<ArgPart> args_;  // The inputs, and then the outputs.
  NameIndex attr_places_;
  std::array<ParsedAttr, 256> parsed_{};  // By the hash of their text: specs often recur.
  Ref summary_ = 0;
  Ref description_ = 0;
};

}  // namespace ophist::detail
