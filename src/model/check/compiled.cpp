#include "model/check/compiled.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/strings.hpp"
#include "model/fix/mender.hpp"
#include "model/fix/uncompiled.hpp"
#include "model/name_list.hpp"

namespace ophist::detail {
namespace {

bool needs_strings_or_tables(const Meaning& meaning) {
  if (meaning.definitions.empty() || meaning.function != Meaning::kNoFunction) return false;
  if (starts_with(meaning.name, "LookupTable")) return true;
  const auto has_string = [](List<Arg> args) {
    return std::any_of(args.begin(), args.end(),
                       [](Arg arg) { return arg.type() == DType::kString; });
  };
  const Op op = meaning.definitions.back().op;
  return has_string(op.inputs()) || has_string(op.outputs());
}

class CompiledNodes {
 public:
  CompiledNodes(Layout& layout, const Registry& registry)
      : layout_(layout), is_traced_(layout.nodes.size()) {
    // TensorFlow 1 does not know the attr that asks for XLA, and runs such a function as any other.
    const ReleaseSet asked = registry.all & ~registry.up_to(kLastOfTensorFlow1);
    for (const Release release : registry.releases) {
      if (asked[release.index()]) (may_lack_xla(release) ? without_ : with_).set(release.index());
    }
  }

  void judge(NodeId id) {
    const NodeKind& kind = *layout_.nodes[id].kind;
    const Meaning& meaning = *kind.meaning;
    if (!is_refused_by_xla_ && needs_strings_or_tables(meaning) && reads_argument(id)) {
      is_refused_by_xla_ = true;
      report(id, with_, "XLA has to compile the node's function, and has no strings or tables");
    }
    if (meaning.function == Meaning::kNoFunction && draws_random_numbers(meaning.name)) {
      report(id, without_,
             "the release's build has no XLA to compile the node's function, and other kernels "
             "draw other random numbers");
      return;
    }
    // The ordinary kernel of one of XLA's own ops calls the compiler too.
    const bool is_of_xla =
        meaning.function == Meaning::kNoFunction && starts_with(meaning.name, "Xla");
    const ReleaseSet kernelless = is_of_xla ? without_ : kind.found.without_kernel & without_;
    if (kernelless.any() && !Mender::adapts(meaning.name)) {
      report(id, kernelless,
             "the release's build has no XLA to compile the node's function, and no other kernel "
             "takes the node");
    }
  }

 private:
  // What turns only on constants and shapes is worked out before XLA sees it. A search that finds
  // nothing leaves its nodes marked, and there is none after one that does, so this is linear.
  bool reads_argument(NodeId start) {
    std::vector<NodeId> pending = {start};
    while (!pending.empty()) {
      const NodeId id = pending.back();
      pending.pop_back();
      if (is_traced_[id]) continue;
      is_traced_[id] = true;
      if (is_listed(layout_.nodes[id].kind->meaning->name, "Rank Shape ShapeN Size")) continue;
      for (const Source source : layout_.sources_of(id)) {
        if (source.index == Source::kNoTensor) continue;
        if (source.node == kNoNodeId) return true;
        pending.push_back(source.node);
      }
    }
    return false;
  }

  void report(NodeId id, const ReleaseSet& releases, std::string message) {
    const ReleaseSet where = releases & layout_.nodes[id].kind->meaning->known;
    if (where.none()) return;
    layout_.faults.push_back(
        {layout_.body_of(id), id,
         Fault(Rule::kKernelLimit, kRefusedWhenRun, where, std::move(message))});
  }

  Layout& layout_;
  ReleaseSet with_;  // The releases that have XLA, and those that do not.
  ReleaseSet without_;
  std::vector<bool> is_traced_;
  bool is_refused_by_xla_ = false;
};

}  // namespace

void find_uncompilable(Layout& layout, const Registry& registry) {
  const auto compiles = [](const Layout::Call& call) { return call.compiles; };
  if (std::none_of(layout.calls.begin(), layout.calls.end(), compiles)) return;
  CompiledNodes nodes(layout, registry);
  for (NodeId id = 0; id < layout.nodes.size(); ++id) {
    if (layout.nodes[id].reach == Reach::kCompiled) nodes.judge(id);
  }
}

}  // namespace ophist::detail
