#include "model/check/text_faults.hpp"

#include <string>

#include "base/errors.hpp"
#include "base/lines.hpp"
#include "base/spelling.hpp"
#include "ops/enums.hpp"

namespace ophist::detail {
namespace {

// Empty if nothing is near enough.
std::string_view name_meant_by(const TextUse& use) {
  NearestName nearest(use.name);
  const auto consider = [&](std::string_view name) {
    nearest.consider(name, typos_allowed(use.name));
  };
  if (use.owner != nullptr) {
    for (const TextField& field : *use.owner) consider(field.name.view());
  } else {
    for (Cell number = 1; number < kMaskedDTypes; ++number)
      consider(schema::data_type_name(number));
  }
  return nearest.name() == use.name ? std::string_view() : nearest.name();
}

std::string text_fault_message(const TextUse& use) {
  const std::string_view owner = use.owner == nullptr ? "DataType" : use.owner->name.view();
  std::string message = "the text does not parse: " + std::string(owner) +
                        (use.kind == TextUse::Kind::kField ? " has no field " : " has no value ") +
                        in_quotes(use.name);
  const std::string_view meant = use.field == nullptr ? name_meant_by(use) : std::string_view();
  if (!meant.empty()) message += "; did you mean " + in_quotes(meant) + '?';
  return message;
}

}  // namespace

void add_text_faults(const ModelData& model, const Registry& registry, ModelTally& tally) {
  const std::string_view text = model.source.bytes();
  LineCounter lines(text, model.source.name());
  for (const TextUse& use : model.text_uses) {
    ReleaseSet absent;
    ReleaseSet not_known;
    for (std::size_t i = 0; i < registry.releases.size(); ++i) {
      const Lifetime::Presence presence = use.in(registry.releases[i]);
      absent.set(i, presence == Lifetime::Presence::kAbsent);
      not_known.set(i, presence == Lifetime::Presence::kNotKnown);
    }
    const auto report = [&](Severity severity, const ReleaseSet& releases, std::string message) {
      if (releases.none()) return;
      Fault fault(Rule::kTextField, severity, releases, std::move(message));
      tally.add(fault, {}, {}, registry.all & ~absent & ~not_known,
                use.is_dispensable ? registry.all : ReleaseSet());
      Location& location = tally.causes.problem_of(fault).location;
      if (location.line == 0) {
        location = lines.locate(static_cast<std::size_t>(use.name.data() - text.data()));
      }
    };
    report(kUnbuildable, absent, text_fault_message(use));
    report(kMayNotBuild, not_known,
           "it is not known whether the release can parse " + in_quotes(use.name));
  }
}

}  // namespace ophist::detail
