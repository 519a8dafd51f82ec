#include "rules/dtype_names.hpp"

#include <array>
#include <vector>

#include "base/strings.hpp"
#include "base/word_table.hpp"
#include "ophist/console.hpp"
#include "ops/enums.hpp"

namespace ophist::detail {

std::optional<DType> bare_dtype(std::string_view name) {
  constexpr std::size_t kPrefixSize = schema::kDataType.prefix.size();
  std::array<char, 32> enum_name = {'D', 'T', '_'};
  if (name.size() > enum_name.size() - kPrefixSize) return std::nullopt;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (is_upper(name[i]) || !is_name_part(name[i])) return std::nullopt;
    enum_name[kPrefixSize + i] =
        is_lower(name[i]) ? static_cast<char>(name[i] - 'a' + 'A') : name[i];
  }
  if (kPrefixSize + name.size() <= sizeof(Padded)) {
    const std::size_t number = schema::kPlainDTypes.find(load_as<Padded>(enum_name.data()));
    if (number != WordTable::kAbsent && number != 0) return static_cast<DType>(number);
  }
  // The table lacks the aliases, the references and the longest names of floats.
  const bool may_be_other = starts_with(name, "float") || ends_with(name, "_ref");
  return may_be_other && !starts_with(name, "dt_") ? parse_dtype(name) : std::nullopt;
}

std::string bare_dtype_hint(std::string_view name) {
  std::vector<std::string> known = {"float16", "float32", "float64"};
  for (Cell number = 1; !schema::kDataType.name(number).empty(); ++number) {
    known.push_back(
        lower_case(schema::kDataType.name(number).substr(schema::kDataType.prefix.size())));
  }
  if (starts_with(name, schema::kDataType.prefix))
    name.remove_prefix(schema::kDataType.prefix.size());
  return did_you_mean(name, {known.begin(), known.end()});
}

}  // namespace ophist::detail
