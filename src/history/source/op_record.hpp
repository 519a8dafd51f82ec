// From a registration to the OpDef that TensorFlow makes of it.
#pragma once

#include <array>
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

  /// 0 if it fails. As in TensorFlow, an op that is built may still be invalid.
  Ref write(const Registration& op);

  /// Why it failed, and the offset of the call that is at fault.
  [[nodiscard]] const Error& error() const { return *fault_.error; }
  [[nodiscard]] std::size_t error_offset() const { return call_offset_; }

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

  bool read_specs(const Registration& op);
  bool check_utf8(const Spec& spec);
  OPHIST_COLD bool fail_on_arg_type(std::string_view type);
  bool add_attr(std::string_view text);
  bool add_arg(std::string_view text);
  bool add_doc(std::string_view text);
  AttrPart& changed_attr(std::size_t place);
  Ref write_attr(const AttrPart& attr);
  Ref write_arg(const ArgPart& arg);
  Ref write_op(const Registration& op);

  Builder& builder_;
  SpecFault fault_;
  std::size_t call_offset_ = 0;  // Of the call that is being read.
  std::vector<AttrPart> attrs_;
  std::vector<ArgPart> args_;  // The inputs, and then the outputs.
  NameIndex attr_places_;
  std::array<ParsedAttr, 256> parsed_{};  // By the hash of their text: specs often recur.
  Ref summary_ = 0;
  Ref description_ = 0;
};

}  // namespace ophist::detail
