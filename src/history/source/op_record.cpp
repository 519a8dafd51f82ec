#include "history/source/op_record.hpp"

#include <string>

#include "base/utf8.hpp"
#include "history/source/doc_text.hpp"
#include "message/draft.hpp"
#include "ophist/console.hpp"
#include "ops/attr_kind.hpp"
#include "ops/schema.hpp"
#include "rules/dtype_names.hpp"

// A field of a message in `namespace schema`, found at compile time.
#define OPHIST_FIELD(message, field) \
  (schema::message                   \
       .fields[std::integral_constant<std::size_t, field_index(schema::message, #field)>::value])

namespace ophist::detail {

Ref OpRecordWriter::write(const Registration& op) {
  summary_ = description_ = 0;
  const bool is_read = read_specs(op) && check_utf8(op.name) &&
                       (!op.deprecated_in || check_utf8(op.explanation)) &&
                       (op.doc.text.empty() || (check_utf8(op.doc) && add_doc(op.doc.text)));
  return is_read ? write_op(op) : 0;
}

// OpDef's strings must be UTF-8. Those that a spec gives are names, and so ASCII.
bool OpRecordWriter::check_utf8(const Spec& spec) {
  call_offset_ = spec.offset;
  return is_utf8(spec.text) ||
         fault_.set({"this call's string is not valid UTF-8"}, "save the file as UTF-8");
}

// Attrs come first whatever the order of the calls, because args name them.
bool OpRecordWriter::read_specs(const Registration& op) {
  attrs_.clear();
  attr_places_.reset(op.attrs.size());
  for (const Spec& spec : op.attrs) {
    call_offset_ = spec.offset;
    if (!add_attr(spec.text)) return fault_.add_context({"attr %: ", spec.text});
  }
  args_.clear();
  for (const std::vector<Spec>* const specs : {&op.inputs, &op.outputs}) {
    for (const Spec& spec : *specs) {
      call_offset_ = spec.offset;
      if (add_arg(spec.text)) continue;
      return fault_.add_context({specs == &op.inputs ? "input %: " : "output %: ", spec.text});
    }
  }
  return true;
}

bool OpRecordWriter::add_attr(std::string_view text) {
  ParsedAttr& parsed = parsed_[hash_bytes(text) % parsed_.size()];
  if (text.empty() || parsed.text != text) {
    AttrPart attr;
    if (!parse_attr_spec(text, builder_, attr, fault_)) return false;
    attr.record_of_spec = write_attr(attr);
    parsed = {text, attr};
  }
  attr_places_.insert(parsed.attr.name, attrs_.size());
  attrs_.push_back(parsed.attr);
  return true;
}

bool OpRecordWriter::add_arg(std::string_view text) {
  ArgPart& arg = args_.emplace_back();
  if (!parse_arg_spec(text, arg, fault_)) return false;
  std::size_t length_attr = NameIndex::kAbsent;
  if (const std::optional<DType> dtype = bare_dtype(arg.type)) {
    arg.type_field = &OPHIST_FIELD(kArg, type);
    arg.dtype = *dtype;
  } else {
    const std::size_t place = attr_places_.find(arg.type);
    if (place >= attrs_.size() || attrs_[place].element != ValueKind::kType) {
      return fail_on_arg_type(arg.type);
    }
    const bool is_list = attrs_[place].is_list;
    arg.type_field = is_list ? &OPHIST_FIELD(kArg, type_list_attr) : &OPHIST_FIELD(kArg, type_attr);
    if (is_list) length_attr = place;
  }
  // The attr that gives an arg its length has a minimum of 1, unless it states another.
  if (!arg.count.empty()) length_attr = attr_places_.find(arg.count);
  if (length_attr < attrs_.size() && !attrs_[length_attr].minimum)
    changed_attr(length_attr).minimum = 1;
  return true;
}

bool OpRecordWriter::fail_on_arg_type(std::string_view type) {
  if (attr_places_.contains(type))
    return fault_.set({"attr % is neither a type nor a list(type)", type});
  std::vector<std::string_view> names;
  for (const AttrPart& attr : attrs_) names.push_back(attr.name);
  std::string hint = did_you_mean(type, names);
  if (hint.empty()) hint = bare_dtype_hint(type);
  return fault_.set({"% is neither a dtype nor an attr", type}, hint);
}

bool OpRecordWriter::add_doc(std::string_view text) {
  const DocText doc = split_doc(text);
  summary_ = builder_.bytes(doc.summary);
  description_ = builder_.bytes(doc.description);
  if (doc.sections.empty()) return true;
  NameIndex arg_places(args_.size());
  for (std::size_t i = 0; i < args_.size(); ++i) arg_places.insert(args_[i].name, i);
  for (const DocText::Section& section : doc.sections) {
    if (const std::size_t arg = arg_places.find(section.name); arg < args_.size()) {
      args_[arg].description = builder_.bytes(section.text);
    } else if (const std::size_t attr = attr_places_.find(section.name); attr < attrs_.size()) {
      changed_attr(attr).description = builder_.bytes(section.text);
    } else {
      return fault_.set(
          {"its Doc describes %, which is no input, output or attr", section.name},
          "TensorFlow takes any line that starts with 'name:' so; indent it if it is prose");
    }
  }
  return true;
}

OpRecordWriter::AttrPart& OpRecordWriter::changed_attr(std::size_t place) {
  attrs_[place].record_of_spec = 0;
  return attrs_[place];
}

Ref OpRecordWriter::write_attr(const AttrPart& attr) {
  const std::string_view kind = kind_name(attr.element);
  Draft<Generated<schema::kAttr>> draft(builder_, {});
  draft.add(OPHIST_FIELD(kAttr, name), builder_.bytes(attr.name));
  draft.add(OPHIST_FIELD(kAttr, type), attr.is_list
                                           ? builder_.bytes("list(" + std::string(kind) + ')')
                                           : builder_.bytes(kind));
  draft.add(OPHIST_FIELD(kAttr, default_value), attr.default_value);
  draft.add(OPHIST_FIELD(kAttr, allowed_values), attr.allowed_values);
  if (attr.minimum) {
    draft.add(OPHIST_FIELD(kAttr, has_minimum), 1);
    draft.add(OPHIST_FIELD(kAttr, minimum),
              builder_.wide(static_cast<std::uint64_t>(*attr.minimum)));
  }
  draft.add(OPHIST_FIELD(kAttr, description), attr.description);
  return finish_record(draft);
}

Ref OpRecordWriter::write_arg(const ArgPart& arg) {
  Draft<Generated<schema::kArg>> draft(builder_, {});
  draft.add(OPHIST_FIELD(kArg, name), builder_.bytes(arg.name));
  const bool is_fixed = arg.dtype != DType::kInvalid;
  draft.add(*arg.type_field, is_fixed ? static_cast<Cell>(arg.dtype) : builder_.bytes(arg.type));
  if (!arg.count.empty()) draft.add(OPHIST_FIELD(kArg, number_attr), builder_.bytes(arg.count));
  if (arg.is_ref) draft.add(OPHIST_FIELD(kArg, is_ref), 1);
  draft.add(OPHIST_FIELD(kArg, description), arg.description);
  return finish_record(draft);
}

Ref OpRecordWriter::write_op(const Registration& op) {
  Draft<Generated<schema::kOp>> draft(builder_, {});
  const auto set_flag = [&](const Field& flag) {
    if (draft.earlier(flag) == 0) draft.add(flag, 1);
  };
  draft.add(OPHIST_FIELD(kOp, name), builder_.bytes(op.name.text));
  for (const AttrPart& attr : attrs_) {
    draft.add(OPHIST_FIELD(kOp, attr),
              attr.record_of_spec != 0 ? attr.record_of_spec : write_attr(attr));
  }
  for (std::size_t i = 0; i < args_.size(); ++i) {
    draft.add(i < op.inputs.size() ? OPHIST_FIELD(kOp, input_arg) : OPHIST_FIELD(kOp, output_arg),
              write_arg(args_[i]));
    if (args_[i].dtype == DType::kResource) set_flag(OPHIST_FIELD(kOp, is_stateful));
  }
  for (const Field* const flag : op.flags) set_flag(*flag);
  draft.add(OPHIST_FIELD(kOp, summary), summary_);
  draft.add(OPHIST_FIELD(kOp, description), description_);
  if (op.deprecated_in) {
    Draft<Interpreted> deprecation(builder_, {&schema::kDeprecation});
    deprecation.add(OPHIST_FIELD(kDeprecation, version), static_cast<Cell>(*op.deprecated_in));
    deprecation.add(OPHIST_FIELD(kDeprecation, explanation), builder_.bytes(op.explanation.text));
    draft.add(OPHIST_FIELD(kOp, deprecation), finish_record(deprecation));
  }
  return finish_record(draft);
}

}  // namespace ophist::detail

#undef OPHIST_FIELD
