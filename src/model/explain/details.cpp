#include "model/explain/details.hpp"

#include <charconv>
#include <utility>

#include "base/strings.hpp"
#include "ophist/dtype.hpp"

namespace ophist::detail {
namespace {

// No real list is this long, as TensorFlow elides them at 50, and no node has this many attrs.
constexpr std::size_t kMostLoggedItems = 100;

// Where other releases write "...", some write a hash of the list.
bool is_list_hash(std::string_view value) { return value.size() > 14 && is_number(value); }

LoggedAttr read_logged_attr(LogCursor& cursor) {
  LoggedAttr attr;
  attr.name = cursor.word({":"}).text;
  if (!cursor.take(":")) return {};
  while (cursor.skip_to(",;>")) {
    attr.is_whole = !cursor.take(",");
    if (attr.is_whole) break;
    if (cursor.take("default=")) attr.has_default = true;
    if (cursor.take("allowed=[")) attr.allowed = read_logged_list(cursor, "]");
    if (attr.allowed && !attr.allowed->is_closed) break;
  }
  return attr;
}

// False if it was cut short, or if it has a label: only a node that asks for such a kernel gets it.
bool read_constraints(LogCursor& cursor, LoggedKernel& kernel) {
  bool has_label = false;
  while (cursor.take(";")) {
    if (cursor.take("label=")) {
      has_label = cursor.quoted().is_whole;
      continue;
    }
    std::string attr = cursor.word({"in ["}).text;
    if (!cursor.take("in [")) return false;
    LoggedList values = read_logged_list(cursor, "]");
    if (!values.is_closed) return false;
    values.front.insert(values.front.end(), values.back.begin(), values.back.end());
    kernel.constraints.push_back({std::move(attr), std::move(values.front)});
  }
  return !has_label;
}

}  // namespace

std::optional<DType> logged_dtype(std::string_view value) {
  return starts_with(value, "DT_") ? parse_dtype(value) : std::nullopt;
}

std::optional<std::int64_t> logged_number(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

LogCursor::Word read_quoted_name(LogCursor& cursor) {
  const auto skip_quotes = [&] { return cursor.take("''") || cursor.take("'"); };
  skip_quotes();
  LogCursor::Word name = cursor.word({"'"});
  // An op of a library may be in a namespace, as `Addons>Gelu` is.
  while (name.is_whole && name.text.size() < kLogReach && cursor.take(">")) {
    const LogCursor::Word inner = cursor.word({"'"});
    name = {name.text + '>' + inner.text, inner.is_whole};
  }
  skip_quotes();
  return name;
}

void set_logged_op(Logged& logged, const LogCursor::Word& name) {
  if (name.text.empty()) return;
  logged.op = name.text;
  logged.is_op_cut = !name.is_whole;
}

std::string read_logged_value(LogCursor& cursor, LogCursor::Phrases followers) {
  if (cursor.is_at("'")) return cursor.quoted().text;
  const LogCursor::Word word = cursor.word(followers);
  if (const auto dtype = parse_dtype(word.text)) return DTypeValue(*dtype).name();
  return word.is_whole ? word.text : std::string();
}

LoggedList read_logged_list(LogCursor& cursor, std::string_view closer) {
  LoggedList list;
  do {
    const bool has_dots = cursor.take("...");
    std::string value = read_logged_value(cursor, {",", closer});
    if (has_dots || is_list_hash(value)) {
      list.is_elided = true;
      cursor.take("...");
    } else if (!value.empty()) {
      (list.is_elided ? list.back : list.front).push_back(std::move(value));
    }
  } while (list.front.size() + list.back.size() < kMostLoggedItems && cursor.take(","));
  list.is_closed = cursor.take(closer);
  return list;
}

void read_logged_definition(LogCursor& cursor, Logged& logged) {
  LogCursor::Word name = cursor.word({";", ">"});
  if (cursor.take(">")) name.text += '>' + cursor.word({";"}).text;
  set_logged_op(logged, name);
  LoggedDefinition& definition = logged.definition;
  while (cursor.take(";")) {
    if (cursor.take("attr=")) {
      LoggedAttr attr = read_logged_attr(cursor);
      if (attr.name.empty()) return;
      definition.attrs.push_back(std::move(attr));
      if (!definition.attrs.back().is_whole) return;
    } else {
      const bool is_known_part =
          cursor.take("signature=") || cursor.take("is_") || cursor.take("allows_");
      if (!is_known_part || !cursor.skip_to(";>")) return;
    }
  }
  definition.is_whole = cursor.take(">");
}

void read_logged_settings(LogCursor& cursor, Logged& logged) {
  do {
    LoggedSetting setting{cursor.word({"="}).text, {}};
    if (!cursor.take("=")) return;
    LogCursor value = cursor;
    if (value.take("[")) {
      setting.values = read_logged_list(value, "]").front;
    } else if (std::string text = read_logged_value(value, {",", "]"}); !text.empty()) {
      setting.values.push_back(std::move(text));
    }
    logged.settings.push_back(std::move(setting));
    if (value.is_at(".")) return;  // The end of a list that has no brackets.
  } while (logged.settings.size() < kMostLoggedItems && cursor.skip_to(",]") && cursor.take(","));
}

void read_logged_node(LogCursor& cursor, Logged& logged) {
  cursor.take("{{node");
  const LogCursor::Word name = cursor.path({"}}", "=", "(defined at"});
  if (logged.node.empty() && name.is_whole) logged.node = name.text;
  cursor.take("}}");
  if (!cursor.take("=")) return;
  const LogCursor::Word op = cursor.word({"["});
  if (!cursor.take("[") || (!logged.op.empty() && logged.op != op.text)) return;
  set_logged_op(logged, op);
  if (logged.settings.empty()) read_logged_settings(cursor, logged);
}

void read_logged_kernels(LogCursor& cursor, Logged& logged) {
  if (cursor.take("<no registered kernels>")) {
    logged.has_all_kernels = true;
    return;
  }
  const auto is_at_next_part = [&] { return cursor.is_at("[[") || cursor.is_at("[Op:"); };
  while (cursor.take("device=")) {
    LoggedKernel kernel{read_quoted_name(cursor).text, {}};
    const bool is_usable = read_constraints(cursor, kernel);
    // The last kernel of a list that was cut short may have lost some of its constraints.
    if (is_usable && (cursor.is_at("device=") || is_at_next_part())) {
      logged.kernels.push_back(std::move(kernel));
    }
  }
  logged.has_all_kernels = is_at_next_part();
}

}  // namespace ophist::detail
