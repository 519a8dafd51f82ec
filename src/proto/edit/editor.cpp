#include "ophist/pbtxt/editor.hpp"

#include <memory>
#include <utility>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "proto/edit/edits.hpp"
#include "proto/layout.hpp"
#include "proto/text_files.hpp"
#include "proto/text_out.hpp"

namespace ophist::pbtxt {
namespace {

using detail::Edits;

template <class Float>
std::string float_text(Float number) {
  detail::TextOut out;
  out.floating(number);
  std::string line = out.take();
  line.pop_back();
  return line;
}

}  // namespace

Literal::Literal(std::string_view bytes) : text_(detail::quoted_string(bytes)) {}
Literal::Literal(float number) : text_(float_text(number)) {}
Literal::Literal(double number) : text_(float_text(number)) {}

Literal Literal::identifier(std::string_view name) {
  Literal value = text(name);
  value.must_be_identifier_ = true;
  return value;
}

Literal Literal::text(std::string_view text) {
  Literal value;
  value.text_ = text;
  return value;
}

Literal Literal::message(std::string_view fields) {
  const bool ends_line = fields.empty() || detail::ends_with(fields, "\n");
  return text("{\n" + std::string(fields) + (ends_line ? "}" : "\n}"));
}

Editor::Editor(const Document& document) noexcept : edits_(nullptr) {
  const detail::TextTree* const tree = detail::TreeAccess::tree(document);
  if (tree == nullptr) return;
  edits_ = detail::unless_out_of_memory([&] { return std::make_unique<Edits>(*tree).release(); },
                                        [] { return nullptr; });
}

Editor::Editor(Editor&& other) noexcept : edits_(std::exchange(other.edits_, nullptr)) {}

Editor& Editor::operator=(Editor&& other) noexcept {
  std::swap(edits_, other.edits_);
  return *this;
}

Editor::~Editor() { delete edits_; }

// Memory may run out half way through an edit. What is left is then not to be trusted, so every
// later call fails too.
template <class Edit>
auto Editor::attempt(const Edit& edit) const noexcept {
  using Outcome = decltype(edit(*edits_));
  if (edits_ == nullptr || edits_->is_broken) return Outcome(detail::out_of_memory());
  return detail::unless_out_of_memory([&] { return edit(*edits_); },
                                      [&] {
                                        edits_->is_broken = true;
                                        return detail::out_of_memory();
                                      });
}

Status Editor::set(Fields field, const Literal& value) {
  return attempt([&](Edits& edits) { return edits.set(field, value); });
}

Status Editor::set(std::string_view path, const Literal& value) {
  return attempt([&](Edits& edits) { return edits.set(path, value); });
}

Status Editor::add(Fields message, std::string_view name, const Literal& value,
                   const Comments& comments) {
  return attempt([&](Edits& edits) { return edits.add(message, name, value, comments); });
}

Status Editor::insert_before(Fields sibling, std::string_view name, const Literal& value,
                             const Comments& comments) {
  return attempt([&](Edits& edits) {
    return edits.insert(Edits::Side::kBefore, sibling, name, value, comments);
  });
}

Status Editor::insert_after(Fields sibling, std::string_view name, const Literal& value,
                            const Comments& comments) {
  return attempt([&](Edits& edits) {
    return edits.insert(Edits::Side::kAfter, sibling, name, value, comments);
  });
}

Status Editor::remove(Fields fields) {
  return attempt([&](Edits& edits) { return edits.remove(fields); });
}

Status Editor::set_comments(Fields field, const Comments& comments) {
  return attempt([&](Edits& edits) { return edits.set_comments(field, comments); });
}

Result<std::string> Editor::text() const {
  return attempt([](const Edits& edits) { return edits.text(); });
}

Status Editor::save() {
  return attempt([](Edits& edits) -> Status {
    Result<std::string> text = edits.text();
    if (!text) return text.error();
    const detail::TextTree& tree = edits.tree();
    const std::string_view old = edits.saved ? *edits.saved : tree.text;
    Status status = detail::replace_text_file(tree.path, old, *text);
    if (status) edits.saved = *std::move(text);
    return status;
  });
}

}  // namespace ophist::pbtxt
