// Edits and the formatter keep what they should, and paths and values are safe to take from users.
#include "fuzz.hpp"
#include "proto/edit_properties.hpp"

namespace ophist::test {
namespace {

void insist_unbroken(const std::string& broken) { insist(broken.empty(), broken.c_str()); }

void use_as_path_and_value(std::string_view input) {
  const auto document = pbtxt::Document::parse("a { b: [1, 2] c: 'x' } a { d: [] } e: 3");
  static_cast<void>(document->find(input));
  pbtxt::Editor by_path(*document);
  if (by_path.set(input, 1)) insist(!!pbtxt::check(*by_path.text()), "any path gives valid text");

  pbtxt::Editor editor(*document);
  if (!editor.set("a[0].c", pbtxt::Literal::text(input))) return;
  const auto edited = pbtxt::Document::parse(*editor.text());
  insist(edited && edited->root().children().size() == 3 &&
             (*edited)["a"].children().size() == 2 + (*edited)["a"]["c"].size(),
         "a value stays a value");
}

}  // namespace

void fuzz(std::string_view input) {
  use_as_path_and_value(input);
  const auto document = pbtxt::Document::borrow(input);
  if (!document) return;
  insist_unbroken(check_format(*document));
  // The random edits take such names to be new.
  if (input.find("inserted_") != std::string_view::npos) return;
  insist_unbroken(check_edits(*document, static_cast<unsigned>(input.size())));
}

}  // namespace ophist::test
