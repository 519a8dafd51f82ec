// Text format to and from a program's own structs. struct_mapping.hpp says how to describe one.
#pragma once

#include <string>
#include <string_view>

#include "ophist/pbtxt/struct_mapping.hpp"
#include "ophist/pbtxt/struct_reading.hpp"
#include "ophist/pbtxt/struct_writing.hpp"
#include "ophist/result.hpp"

namespace ophist::pbtxt {

/// What to do with a field that the mapping does not name.
enum class UnknownFields {
  kRefuse,
  kSkip,  ///< Its syntax is still checked. A misspelt field is then skipped too.
};

/// Reads `text`, which errors call `name`, into a new `T`. The struct keeps no view of the text.
/// A member whose field is not given keeps the value that `T()` gave it.
template <class T>
Result<T> parse(std::string_view text, std::string_view name = "<input>",
                UnknownFields unknown = UnknownFields::kRefuse) {
  return detail::structs::read_whole<T>(unknown == UnknownFields::kSkip, [&](const auto& into) {
    return detail::structs::read_text(text, name, into);
  });
}

template <class T>
Result<T> parse(std::string_view text, UnknownFields unknown) {
  return pbtxt::parse<T>(text, "<input>", unknown);
}

/// As parse(), for a file, or for standard input if `path` is "-".
template <class T>
Result<T> load(const std::string& path, UnknownFields unknown = UnknownFields::kRefuse) {
  return detail::structs::read_whole<T>(unknown == UnknownFields::kSkip, [&](const auto& into) {
    return detail::structs::read_file(path, into);
  });
}

/// Text in libprotobuf's layout, with fields in the order of the mapping.
/// It is an error if parse() would not read it back as the same struct.
template <class T>
Result<std::string> to_text(const T& object) {
  return detail::structs::StructWriter::write_text(&object, detail::structs::write_whole<T>);
}

/// Writes to_text() to a file. After an error or a crash, a file that was there is unchanged.
template <class T>
Status save(const std::string& path, const T& object) {
  return detail::structs::StructWriter::write_file(path, &object, detail::structs::write_whole<T>);
}

}  // namespace ophist::pbtxt
