#include "proto/document/path.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "ophist/console.hpp"
#include "proto/copy.hpp"
#include "proto/scanner.hpp"
#include "proto/tokens.hpp"

namespace ophist::detail {
namespace {

// Equal numbers get one spelling. So do a string and a bare word, since a shell eats quotes.
std::string comparable(const Scalar& value) {
  if (value.kind == Scalar::Kind::kNone) return {};
  if (value.kind == Scalar::Kind::kString || value.kind == Scalar::Kind::kIdentifier) {
    return (value.negative ? '-' : '"') + std::string(value.without_sign());
  }
  if (const auto number = value.as_int64()) return std::to_string(*number);
  if (const auto number = value.as_uint64()) return std::to_string(*number);
  const std::optional<double> number = value.as_double();
  if (!number) return '?' + std::string(value.text);
  if (std::trunc(*number) == *number && std::fabs(*number) < 0x1p63) {
    return std::to_string(static_cast<std::int64_t>(*number));
  }
  return '.' + std::to_string(bit_cast<std::uint64_t>(*number));
}

class PathParser {
 public:
  explicit PathParser(std::string_view text) : text_(text) {}

  Result<std::vector<FieldPath::Step>> steps() {
    std::vector<FieldPath::Step> steps;
    do {
      FieldPath::Step& step = steps.emplace_back();
      if (!read_name(step.name)) return expected("a field name");
      while (accept('[')) {
        if (!read_selector(step.selectors.emplace_back())) return expected("an index or KEY=VALUE");
        if (!accept(']')) return expected("']'");
      }
      step.end = offset_;
    } while (accept('.'));
    if (offset_ != text_.size()) return expected("'.' or '['");
    return steps;
  }

 private:
  [[nodiscard]] std::string_view rest() const { return text_.substr(offset_); }

  void skip_spaces() { offset_ = std::min(text_.find_first_not_of(' ', offset_), text_.size()); }

  bool accept(char symbol) {
    skip_spaces();
    if (rest().empty() || rest()[0] != symbol) return false;
    ++offset_;
    skip_spaces();
    return true;
  }

  bool read_name(std::string& name) {
    std::size_t size = 0;
    while (size < rest().size() && is_name_part(rest()[size])) ++size;
    if (starts_with(rest(), "[")) size = rest().find(']') + 1;
    name = compact_name(rest().substr(0, size));
    if (!is_field_name(name)) return false;
    offset_ += size;
    return true;
  }

  bool read_selector(FieldPath::Selector& selector) {
    if (rest().empty()) return false;
    if (is_digit(rest()[0])) {
      selector.index = ~std::size_t{0};  // It stays so if the number is too large.
      const char* const first = rest().data();
      const char* const end = std::from_chars(first, first + rest().size(), selector.index).ptr;
      offset_ += static_cast<std::size_t>(end - first);
      return true;
    }
    if (!read_name(selector.key) || !accept('=') || rest().empty()) return false;
    const std::size_t size = scalar_end(rest(), 0);
    const std::string field = as_field(rest().substr(0, size));
    Scanner scanner(field);
    scanner.colon_after(scanner.field_name().size());
    selector.value = comparable(scanner.scalar());
    if (scanner.failed() || scanner.remaining() != 0) return false;
    offset_ += size;
    return true;
  }

  [[nodiscard]] Error expected(std::string_view what) const {
    return Error(ErrorCode::kBadRequest,
                 in_quotes(text_) + " is not a path: expected " + std::string(what) + " at " +
                     (rest().empty() ? "its end" : in_quotes(rest())),
                 "a path is like layer.size, layer[2].size or layer[name=\"b\"].size");
  }

  std::string_view text_;
  std::size_t offset_ = 0;
};

std::size_t count_fields(const Matches& matches) {
  std::size_t count = 0;
  for (const Fields fields : matches) count += fields.size();
  return count;
}

bool has_key(Fields message, const FieldPath::Selector& selector) {
  const Fields keys = message[selector.key];
  return std::any_of(keys.begin(), keys.end(),
                     [&](Fields key) { return comparable(key.value()) == selector.value; });
}

void add_with_key(Fields messages, const FieldPath::Selector& selector, Matches& kept) {
  for (const Fields message : messages) {
    if (has_key(message, selector)) kept.push_back(message);
  }
}

std::uint32_t hash_of_key(std::string_view value) {
  return static_cast<std::uint32_t>(table_hash(value));
}

Matches narrow(const Matches& matches, const FieldPath::Selector& selector, KeyIndex* keys) {
  if (selector.key.empty()) {
    std::size_t index = selector.index;
    for (const Fields fields : matches) {
      if (index < fields.size()) return {fields[index]};
      index -= fields.size();
    }
    return {};
  }
  if (keys != nullptr && matches.size() == 1 && matches[0].size() > kMostSearchedFields) {
    return keys->find(matches[0], selector);
  }
  Matches kept;
  for (const Fields messages : matches) add_with_key(messages, selector, kept);
  return kept;
}

void add_selected(Fields named, const FieldPath::Step& step, KeyIndex* keys, Matches& found) {
  if (step.selectors.empty()) return found.push_back(named);
  Matches selected{named};
  for (const auto& selector : step.selectors) selected = narrow(selected, selector, keys);
  found.insert(found.end(), selected.begin(), selected.end());
}

// A did-you-mean among the names of the fields inside `messages`.
std::string nearest_field(std::string_view name, const std::vector<Fields>& messages) {
  std::vector<std::string_view> names;
  for (const Fields message : messages) {
    for (const Fields field : message.children()) {
      if (names.empty() || names.back() != field.name()) names.push_back(field.name());
    }
  }
  return did_you_mean(name, names);
}

// Why a selector picks none of `named`.
std::string selector_hint(const FieldPath::Step& step, const Matches& named) {
  const FieldPath::Selector& selector = step.selectors.front();
  if (step.selectors.size() > 1) return {};
  if (selector.key.empty()) {
    std::size_t most = 0;
    for (const Fields fields : named) most = std::max(most, fields.size());
    return "indexes start at 0, and the last is " + std::to_string(most - 1);
  }
  std::vector<std::string_view> values;
  for (const Fields message : one_by_one(named)) {
    for (const Fields key : message[selector.key]) values.push_back(key.value().text);
  }
  if (values.empty()) return nearest_field(selector.key, one_by_one(named));
  return selector.value[0] == '"' ? did_you_mean(selector.value.substr(1), values) : "";
}

}  // namespace

std::vector<Fields> one_by_one(Matches matches) {
  const std::size_t size = count_fields(matches);
  if (size == matches.size()) {
    for (Fields& fields : matches) fields = fields[0];
    return matches;
  }
  std::vector<Fields> all;
  all.reserve(size);
  for (const Fields fields : matches) all.insert(all.end(), fields.begin(), fields.end());
  return all;
}

std::vector<KeyIndex::Entry> KeyIndex::entries_of(Fields named, std::string_view key) {
  std::vector<Entry> entries;
  entries.reserve(named.size());
  for (std::uint32_t message = 0; message < named.size(); ++message) {
    const Fields keys = named[message][key];
    for (std::uint32_t place = 0; place < keys.size(); ++place) {
      entries.push_back({hash_of_key(comparable(keys[place].value())), message, place});
    }
  }
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return std::pair(a.hash, a.message) < std::pair(b.hash, b.message);
  });
  return entries;
}

Matches KeyIndex::find(Fields named, const FieldPath::Selector& selector) {
  Matches found;
  const auto [table, is_new] = tables_.try_emplace({&TreeAccess::node(named), selector.key});
  if (is_new) {  // One search costs less than an index.
    add_with_key(named, selector, found);
    return found;
  }
  std::optional<std::vector<Entry>>& entries = table->second;
  if (!entries) entries = entries_of(named, selector.key);
  const std::uint32_t hash = hash_of_key(selector.value);
  auto entry = std::partition_point(entries->begin(), entries->end(),
                                    [&](const Entry& other) { return other.hash < hash; });
  for (; entry != entries->end() && entry->hash == hash; ++entry) {
    const Fields message = named[entry->message];
    if (!found.empty() && found.back().offset() == message.offset()) continue;
    if (comparable(message[selector.key][entry->place].value()) == selector.value) {
      found.push_back(message);
    }
  }
  return found;
}

Result<FieldPath> FieldPath::parse(std::string_view text) {
  Result<std::vector<Step>> steps = PathParser(text).steps();
  if (!steps) return steps.error();
  FieldPath path;
  path.text_ = text;
  path.steps_ = *std::move(steps);
  return path;
}

Matches FieldPath::take(const Step& step, const Matches& from, KeyIndex* keys) {
  Matches found;
  if (step.selectors.empty()) found.reserve(count_fields(from));
  for (const Fields messages : from) {
    for (const Fields message : messages) {
      if (const Fields named = message[step.name]) add_selected(named, step, keys, found);
    }
  }
  return found;
}

Result<Matches> FieldPath::follow(Fields from, std::size_t count, KeyIndex* keys) const {
  Matches matches{from};
  for (std::size_t i = 0; i < count; ++i) {
    Matches next = take(steps_[i], matches, keys);
    if (next.empty()) return dead_end(steps_[i], matches);
    matches = std::move(next);
  }
  return matches;
}

Error FieldPath::dead_end(const Step& step, const Matches& from) const {
  Error error = from.front().error("nothing matches " + in_quotes(text_.substr(0, step.end)));
  error.code = ErrorCode::kNotFound;
  const std::vector<Fields> parents = one_by_one(from);
  const Matches named = take({step.name, {}}, from, nullptr);
  if (!named.empty()) {
    error.hint = selector_hint(step, named);
  } else if (parents.size() == 1 && !parents[0].is_message()) {
    error.hint = in_quotes(parents[0].name()) + " is not a message";
  } else {
    error.hint = nearest_field(step.name, parents);
  }
  // No one place is to blame at the top, or where the step was tried in several.
  if (parents.size() > 1 || TreeAccess::level(from.front()) == 0) {
    error.location = Location{error.location.file, 0, 0, 0, {}, 0};
  }
  return error;
}

}  // namespace ophist::detail
