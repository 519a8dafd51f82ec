// The check of a model. Each graph goes through four steps:
//
//   wiring.hpp    judges each kind of node, and follows every edge and call
//   reach.hpp     works out how far Serving's loader takes each node
//   instances.hpp judges the nodes that take attrs from the caller of their function
//   assessor.hpp  turns faults into problems, with what they mean and what a fix can do
//
// Every step works on all releases at once, as sets. Where a kernel limit turns on a shape or a
// constant, the assessor has facts/ work it out from the edges that wiring found.
#include <algorithm>
#include <string>

#include "base/errors.hpp"
#include "model/check/assessor.hpp"
#include "model/check/compiled.hpp"
#include "model/check/instances.hpp"
#include "model/check/reach.hpp"
#include "model/check/recursion.hpp"
#include "model/check/text_faults.hpp"
#include "model/check/wiring.hpp"
#include "model/fix/drop_attrs.hpp"
#include "model/model_data.hpp"
#include "model/observer.hpp"

namespace ophist {
namespace detail {
namespace {

class ModelCheck {
 public:
  ModelCheck(const ModelData& model, const Store& releases, const CheckOptions& options,
             CheckObserver* observer)
      : model_(model),
        builder_(model.decoding->builder),
        registry_(releases, options),
        tally_(registry_, observer),
        names_(builder_),
        budget_(kPortsInAnyModel + kPortsPerModelByte * model.source.bytes().size()) {}

  Result<CheckReport> check() && {
    add_text_faults(model_, registry_, tally_);
    const std::size_t served = model_.served_index();
    for (std::size_t i = 0; i < model_.meta_graphs.size(); ++i) check_graph(i, i == served);
    if (budget_.is_spent()) {
      return file_error(ErrorCode::kLimit, model_.source.name(),
                        "for its size, the model names wide ops or functions so often that it is "
                        "past the limit");
    }
    if (tally_.causes.is_full()) {
      return file_error(ErrorCode::kLimit, model_.source.name(),
                        "the model has so many problems, with names so long, that a report of them "
                        "would be past the limit");
    }
    return std::move(tally_.causes)
        .report(registry_.releases, registry_.all & ~registry_.with_kernels);
  }

 private:
  void check_graph(std::size_t index, bool is_served) {
    const MetaGraph meta_graph = model_.meta_graphs[index];
    const Graph graph = meta_graph.graph();
    Meanings meanings(registry_, builder_, meta_graph);
    const JudgeContext context{registry_, meanings, graph.producer()};
    Layout layout;
    check_versions(graph, layout);

    Wiring wiring(layout, graph, builder_, context, names_, budget_);
    wiring.add_nodes(Layout::kTopLevel);
    std::vector<EntryPoint> entries;
    // A graph that does not say how it is used has none, and has to be able to run every node.
    if (is_served && (model_.root == &schema::kSavedModel || !meta_graph.signatures().empty())) {
      entries = find_entry_points(meta_graph, registry_.options.signatures, names_, registry_.all,
                                  layout);
    }
    for (std::size_t body = 1; body < layout.bodies.size(); ++body) wiring.add_nodes(body);
    if (budget_.is_spent()) return;

    if (is_served) {
      trace_reach(layout, entries, registry_.all);
      find_recursion(layout, registry_);
      find_uncompilable(layout, registry_);
    }
    check_instances(layout, context, budget_);
    Assessor(tally_, layout, index, meta_graph, context).assess();
  }

  void check_versions(Graph graph, Layout& layout) const {
    ReleaseSet too_old;
    ReleaseSet banned;
    const List<std::int32_t> bad = graph.bad_consumers();
    for (std::size_t i = 0; i < registry_.releases.size(); ++i) {
      const std::int32_t version = registry_.releases[i].traits().graphdef_version;
      too_old.set(i, version != 0 && version < graph.min_consumer());
      banned.set(i, version != 0 && std::find(bad.begin(), bad.end(), version) != bad.end());
    }
    const auto fail = [&](const ReleaseSet& releases, std::string message) {
      layout.faults.push_back({Layout::kTopLevel,
                               kNoNodeId,
                               {Rule::kGraphVersion, kUnbuildable, releases, std::move(message)}});
    };
    fail(too_old,
         "the graph needs GraphDef version " + std::to_string(graph.min_consumer()) + " or later");
    fail(banned, "the graph lists this GraphDef version as a bad consumer");
    if (graph.producer() < 0) fail(registry_.all, "the graph's producer is below 0");
  }

  const ModelData& model_;
  const Builder& builder_;
  Registry registry_;
  ModelTally tally_;
  BodyNames names_;
  Budget budget_;
};

Status check_release_count(const Store& releases) {
  if (releases.releases().empty()) {
    return with_remedy(Remedy::kLabelSources,
                       Error(ErrorCode::kBadRequest,
                             "a model is checked against releases, and history files carry none"));
  }
  if (releases.releases().size() > kMaxCheckedReleases) {
    return Error(ErrorCode::kLimit, "the database is past the limit of " +
                                        std::to_string(kMaxCheckedReleases) +
                                        " releases in one check");
  }
  return Done{};
}

Error no_such_signature(MetaGraph meta_graph, std::string_view name) {
  constexpr std::size_t kMostShown = 10;
  std::string known;
  std::size_t count = 0;
  for (const Signature signature : meta_graph.signatures()) {
    if (!signature.is_callable() || ++count > kMostShown) continue;
    known += (known.empty() ? "it has " : ", ") + in_quotes(signature.name());
  }
  if (count > kMostShown) known += " and " + std::to_string(count - kMostShown) + " more";
  return Error(ErrorCode::kNotFound, "the model has no signature " + in_quotes(name),
               known.empty() ? "it has none" : known);
}

Status check_option_names(const Model& model, const CheckOptions& options) {
  for (const std::string& name : options.signatures) {
    if (!model.served().signature(name).is_callable())
      return no_such_signature(model.served(), name);
  }
  return Done{};
}

}  // namespace

Result<CheckReport> check_model(const Model& model, const Store& releases,
                                const CheckOptions& options, CheckObserver* observer) {
  if (Status status = check_release_count(releases); !status) return std::move(status).error();
  if (Status status = check_option_names(model, options); !status) return std::move(status).error();
  return ModelCheck(ModelData::of(model), releases, options, observer).check();
}

}  // namespace detail

Result<CheckReport> check_model(const Model& model, const Store& releases,
                                const CheckOptions& options) {
  return detail::guarded([&]() -> Result<CheckReport> {
    if (Status status = detail::check_drop_attrs(model, releases, options); !status) {
      return std::move(status).error();
    }
    return detail::check_model(model, releases, options, nullptr);
  });
}

}  // namespace ophist
