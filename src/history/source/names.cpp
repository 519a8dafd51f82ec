#include "history/source/names.hpp"

#include "history/source/faults.hpp"
#include "history/source/registration.hpp"

namespace ophist::detail {
namespace {

struct RegisteringMacro {
  std::string_view name;
  std::string_view call;  // Its text from the registration on.
};

OPHIST_COLD std::vector<RegisteringMacro> registering_macros(const SourceLexer& file) {
  std::vector<RegisteringMacro> found;
  for (const std::string_view definition : file.macros()) {
    SourceLexer lexer(definition);
    const std::string_view name = lexer.word();
    std::string_view word = lexer.next_word_with_r();
    while (!word.empty() && !is_registering_macro(word)) word = lexer.next_word_with_r();
    if (!word.empty()) found.push_back({name, definition.substr(lexer.offset_of(word))});
  }
  return found;
}

// The first identifier from here on that is one of `names`, or empty.
OPHIST_COLD std::string_view find_use(SourceLexer& lexer, const NameIndex& names) {
  std::string_view word = lexer.next_word();
  while (!word.empty() && !names.contains(word)) word = lexer.next_word();
  return word;
}

// After the name of a constant: the source of the literals that it is set to, or empty.
std::string_view initial_literals(SourceLexer& lexer) {
  lexer.watch_from(lexer.offset());
  if ((lexer.accept('[') && !lexer.accept(']')) || !lexer.accept('=')) return {};
  lexer.peek();
  const std::size_t start = lexer.offset();
  if (!lexer.string() || lexer.peek() != ';' || lexer.doubt()) return {};
  return lexer.text().substr(start, lexer.offset() - start);
}

}  // namespace

void refuse_registering_macros(SourceLexer& lexer, bool has_ops) {
  const std::vector<RegisteringMacro> macros = registering_macros(lexer);
  if (macros.empty()) return;
  NameIndex names(macros.size());
  for (std::size_t i = 0; i < macros.size(); ++i) names.insert(macros[i].name, i);

  SourceLexer code(lexer.text());
  std::string_view use = find_use(code, names);
  for (std::size_t i = 0; use.empty() && i < lexer.macros().size(); ++i) {
    SourceLexer body(lexer.macros()[i]);
    body.word();
    use = find_use(body, names);
  }
  if (use.empty() && has_ops) return;
  if (use.empty()) use = macros[0].name;
  const std::size_t offset = lexer.offset_of(use);
  lexer.fail(offset, needs_compiler({"% is a macro that registers an op, with %",
                                     leading_call(lexer.text().substr(offset)),
                                     leading_call(macros[names.find(use)].call)}));
}

StringConstants::StringConstants(std::string_view text) {
  constexpr std::size_t kFurthestName = 3;  // From `const`, as in `const std::string kDoc`.
  std::vector<std::string_view> names;
  SourceLexer lexer(text);
  std::size_t since_const = kFurthestName;
  for (std::string_view word; !(word = lexer.next_word()).empty();) {
    if (word == "const" || word == "constexpr") {
      since_const = 0;
    } else if (++since_const <= kFurthestName) {
      const std::string_view literals = initial_literals(lexer);
      if (literals.empty()) continue;
      names.push_back(word);
      literals_.push_back(literals);
    }
  }
  places_.reset(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!places_.insert(names[i], i)) literals_[places_.find(names[i])] = {};
  }
}

std::string_view StringConstants::literals_of(std::string_view name) const {
  const std::size_t place = places_.find(name);
  return place == NameIndex::kAbsent ? std::string_view() : literals_[place];
}

}  // namespace ophist::detail
