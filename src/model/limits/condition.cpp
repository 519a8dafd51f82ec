#include "model/limits/condition.hpp"

#include <algorithm>
#include <optional>

#include "model/find_entry.hpp"
#include "model/limits/layout.hpp"
#include "model/limits/ranks.hpp"
#include "model/name_list.hpp"

namespace ophist::detail {
namespace {

using MaybeNumber = std::optional<std::int64_t>;

Truth negation(Truth truth) {
  return truth == Truth::kMaybe ? truth : truth_of(truth == Truth::kNo);
}

Truth are_equal(MaybeNumber a, MaybeNumber b) {
  return a && b ? truth_of(*a == *b) : Truth::kMaybe;
}

Truth is_grouped(when::Given given, List<NamedValue> attrs, const InputFacts& inputs) {
  const std::size_t rank = find_value(attrs, "strides").list().ints().size();
  if (rank < 4) return Truth::kNo;  // That is no convolution.
  const auto size = [&](std::size_t input, std::size_t axis) {
    if (input == static_cast<std::size_t>(given)) return inputs.element(input, axis);
    // The last axes of a tensor are often known where its rank is not, so count from the end.
    return inputs.dim(input, static_cast<int>(axis) - static_cast<int>(rank));
  };
  return negation(are_equal(size(0, has_channels_first(attrs) ? 1 : rank - 1), size(1, rank - 2)));
}

Truth pools_across(const Condition& condition, List<NamedValue> attrs, const InputFacts& inputs) {
  constexpr std::size_t kRankWithoutAttr = 4;
  const List<std::int64_t> window = find_value(attrs, condition.name).list().ints();
  const std::size_t last = (window.empty() ? kRankWithoutAttr : window.size()) - 1;
  const std::size_t depth_axis = has_channels_first(attrs) ? 1 : last;
  const std::size_t axis = condition.test == when::Test::kPoolsBatch ? 0 : depth_axis;
  return negation(
      are_equal(window.empty() ? inputs.element(condition.input, axis) : window[axis], 1));
}

Truth is_malformed(const Condition& condition, List<NamedValue> attrs, const InputFacts& inputs) {
  auto rank = static_cast<std::size_t>(condition.number);
  if (condition.number == when::kRankOfFilter) {
    const auto filter = inputs.shape_in_model(1);
    if (!filter) return Truth::kMaybe;
    rank = filter->size();
  }
  return truth_of((flaws_of_attr(attrs, condition.name, rank) & condition.flaws) != 0);
}

Truth positive_form_holds(const Condition& condition, List<NamedValue> attrs,
                          const InputFacts& inputs) {
  const Value value = condition.name.empty() ? Value() : find_value(attrs, condition.name);
  switch (condition.test) {
    case when::Test::kAlways:
      return Truth::kYes;
    case when::Test::kMaybe:
      return Truth::kMaybe;
    case when::Test::kValueIn:
      if (value.kind() == ValueKind::kPlaceholder) return Truth::kMaybe;
      return truth_of(
          is_listed(value ? condition_spelling(value) : condition.fallback, condition.values));
    case when::Test::kAtLeast:
      return truth_of(value.i() >= condition.number);
    case when::Test::kListHas: {
      const List<std::string_view> items = value.list().strings();
      return truth_of(std::find(items.begin(), items.end(), condition.values) != items.end());
    }
    case when::Test::kListLength:
      return truth_of(value.list().ints().size() + value.list().strings().size() ==
                      static_cast<std::size_t>(condition.number));
    case when::Test::kDilated:
      return truth_of(is_dilated(attrs));
    case when::Test::kMalformed:
      return is_malformed(condition, attrs, inputs);
    case when::Test::kMalformedInput:
      return input_has_flaws(attrs, inputs, condition.input, condition.flaws);
    case when::Test::kMalformedPaddings:
      return truth_of(has_malformed_paddings(attrs));
    case when::Test::kPoolsDepthUnevenly:
      return pools_depth_unevenly(attrs, inputs);
    case when::Test::kUnevenStrides: {
      const std::size_t rows = has_channels_first(attrs) ? 2 : 1;
      return truth_of(value.list().ints()[rows] != value.list().ints()[rows + 1]);
    }
    case when::Test::kPoolsBatch:
    case when::Test::kPoolsDepth:
      return pools_across(condition, attrs, inputs);
    case when::Test::kGrouped:
      return is_grouped(static_cast<when::Given>(condition.number), attrs, inputs);
    case when::Test::kRank: {
      const auto shape = inputs.shape(condition.input);
      if (!shape) return Truth::kMaybe;
      return truth_of(shape->size() == static_cast<std::size_t>(condition.number));
    }
    case when::Test::kRankAbove:
      return truth_of(has_rank_above(static_cast<std::size_t>(condition.number), inputs));
    case when::Test::kWideBroadcast:
      return broadcasts_widely(inputs);
    case when::Test::kWideExpansion:
      return expands_widely(inputs);
    case when::Test::kEmptyVector:
      return are_equal(inputs.dim(condition.input, -1), 0);
    case when::Test::kConstant:
      return are_equal(inputs.element(condition.input, 0), condition.number);
    case when::Test::kFused:
      return inputs.is_fused();
  }
  return Truth::kMaybe;
}

}  // namespace

std::string_view condition_spelling(Value value) {
  if (value.kind() == ValueKind::kType) return dtype_name(value.type().code());
  if (value.kind() == ValueKind::kBool) return value.b() ? "true" : "false";
  return value.s();
}

Truth Condition::holds(List<NamedValue> attrs, const InputFacts& inputs) const {
  const Truth truth = positive_form_holds(*this, attrs, inputs);
  return is_negated ? negation(truth) : truth;
}

}  // namespace ophist::detail
