#include <optional>
#include <vector>

#include "base/errors.hpp"
#include "base/replace_file.hpp"
#include "base/utf8.hpp"
#include "ophist/limits.hpp"
#include "ophist/pbtxt/struct_writing.hpp"
#include "proto/text_out.hpp"

namespace ophist::detail::structs {

struct StructWriter::State {
  TextOut& key(const FieldName& name) {
    out.key(name.text);
    return out;
  }

  // `name` is a field of the open message, or empty for that message itself.
  void refuse(std::string_view name, const std::string& reason) {
    if (error) return;
    std::string path;
    for (const std::string_view outer : open) path += std::string(outer) + '.';
    path += name;
    if (name.empty() && !path.empty()) path.pop_back();
    const std::string subject = path.empty() ? "the struct" : in_quotes(path);
    error = Error(ErrorCode::kBadRequest, subject + " cannot be written: " + reason);
  }

  TextOut out;
  std::vector<std::string_view> open;  // The names of the open messages, outermost first.
  std::optional<Error> error;
};

Result<std::string> StructWriter::write_text(const void* object, WriteFields write_fields) {
  return guarded([&]() -> Result<std::string> {
    State state;
    StructWriter writer(state);
    write_fields(writer, object);
    if (state.error) return std::move(*state.error);
    if (state.out.text().size() > kMaxInputBytes) {
      return Error(ErrorCode::kLimit, "the text would be past the size limit of 2 GiB");
    }
    return state.out.take();
  });
}

Status StructWriter::write_file(const std::string& path, const void* object,
                                WriteFields write_fields) {
  return guarded([&]() -> Status {
    const Result<std::string> text = write_text(object, write_fields);
    if (!text) return text.error();
    return replace_file(path, {*text});
  });
}

bool StructWriter::begin(std::string_view name) {
  if (!state_.error && state_.open.size() == kMaxNesting) {
    state_.error = Error(ErrorCode::kLimit, too_deep_message());
  }
  if (state_.error) return false;
  state_.open.push_back(name);
  state_.out.begin(name);
  return true;
}

void StructWriter::end() {
  state_.open.pop_back();
  state_.out.end();
}

void StructWriter::write(const FieldName& name, bool value) {
  state_.key(name).word(value ? "true" : "false");
}

void StructWriter::write(const FieldName& name, std::int64_t value) {
  state_.key(name).integer(value);
}

void StructWriter::write(const FieldName& name, std::uint64_t value) {
  state_.key(name).unsigned_integer(value);
}

void StructWriter::write(const FieldName& name, float value) { state_.key(name).floating(value); }
void StructWriter::write(const FieldName& name, double value) { state_.key(name).floating(value); }

void StructWriter::write(const FieldName& name, const std::string& value) {
  if (!name.holds_bytes && !is_utf8(value)) {
    return state_.refuse(name.text, "it is not valid UTF-8, and is not mapped as bytes");
  }
  state_.key(name).string(value);
}

void StructWriter::write_enum(const FieldName& name, std::string_view value) {
  state_.key(name).word(value);
}

void StructWriter::write_empty_list(const FieldName& name) { state_.key(name).word("[]"); }

void StructWriter::refuse_unnamed_value(const FieldName& name, std::int64_t number) {
  state_.refuse(name.text, "its enum has no name for the value " + std::to_string(number));
}

void StructWriter::refuse_null(const FieldName& name) {
  state_.refuse(name.text, "it is a null pointer");
}

void StructWriter::refuse_absent(const FieldName& name, bool is_required) {
  state_.refuse(name.text, is_required ? "it is required, and has no value"
                                       : "it has no value, and would read back as its default");
}

void StructWriter::refuse_if(const std::string& complaint) {
  if (!complaint.empty()) state_.refuse({}, complaint);
}

}  // namespace ophist::detail::structs
