// The accessors of a document that return a located error.
#include <algorithm>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "proto/complaints.hpp"
#include "proto/document/path.hpp"
#include "proto/document/tree.hpp"

namespace ophist::pbtxt {

using detail::guarded;

Error Fields::error(std::string_view message) const noexcept {
  return guarded([&] {
    Error error(ErrorCode::kMalformed, std::string(message));
    return tree_ == nullptr ? error : tree_->at(first_->value, std::move(error));
  });
}

Error Fields::not_one() const noexcept {
  return guarded([&] {
    if (size_ > 1) return (*this)[1].error(detail::repeat_complaint((*this)[1].name()));
    Error missing = error("a field that is needed here is missing");
    missing.code = ErrorCode::kNotFound;
    return missing;
  });
}

Error Fields::not_a(std::string_view wanted) const noexcept {
  return guarded([&] { return error(detail::type_complaint(name(), wanted, value())); });
}

Result<std::vector<Fields>> Fields::find(std::string_view path) const {
  return guarded([&]() -> Result<std::vector<Fields>> {
    const Result<detail::FieldPath> parsed = detail::FieldPath::parse(path);
    if (!parsed) return parsed.error();
    Result<detail::Matches> matches = parsed->follow(*this, parsed->size());
    if (!matches) return matches.error();
    return detail::one_by_one(*std::move(matches));
  });
}

Result<Fields> Fields::find_one(std::string_view path) const {
  if (size_ == 1 && detail::is_identifier(path)) {
    if (const Fields named = (*this)[path]) return named;
  }
  return guarded([&]() -> Result<Fields> {
    const Result<std::vector<Fields>> found = find(path);
    if (!found) return found.error();
    if (found->size() > 1) return (*found)[1].error(detail::repeat_complaint(path));
    return found->front();
  });
}

Result<KnownFields> Fields::expect(std::initializer_list<std::string_view> names) const {
  if (size_ != 1) return not_one();
  if (!is_message()) return not_a("a message");
  for (const Fields field : children()) {
    if (std::find(names.begin(), names.end(), field.name()) != names.end()) continue;
    return guarded([&] {
      return tree_->at(field.name_offset(), detail::unknown_field_error(field.name(), names));
    });
  }
  return KnownFields(*this);
}

}  // namespace ophist::pbtxt
