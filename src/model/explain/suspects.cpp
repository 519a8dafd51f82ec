// Which release wrote a message. It starts from those that refuse the node, and each clue in the
// message narrows them down.
#include <algorithm>
#include <iterator>

#include "model/explain/diagnosis.hpp"
#include "ophist/releases.hpp"

namespace ophist::detail {
namespace {

bool fits_logged_attr(const LoggedAttr& logged, Attr attr) {
  if (logged.name != attr.name()) return false;
  if (logged.allowed && !lists_allowed_values(*logged.allowed, attr)) return false;
  return !logged.is_whole ||
         (logged.has_default == static_cast<bool>(attr.default_value()) &&
          logged.allowed.has_value() == static_cast<bool>(attr.allowed_values()));
}

bool fits_logged_definition(const LoggedDefinition& logged, Op op) {
  if (logged.is_whole && logged.attrs.size() != op.attrs().size()) return false;
  for (std::size_t i = 0; i < logged.attrs.size(); ++i) {
    if (!fits_logged_attr(logged.attrs[i], op.attrs()[i])) return false;
  }
  return true;
}

bool fits_logged_kernels(const Diagnosis& diagnosis, Release release, Device device) {
  const Logged& logged = diagnosis.logged();
  const Kernels kernels(diagnosis.history(), release, device);
  const List<Attr> attrs = diagnosis.history().in(release).attrs();
  return std::all_of(attrs.begin(), attrs.end(), [&](Attr attr) {
    const KernelDTypes known = kernels.dtypes(attr.name());
    const DTypeMask shown = logged_kernel_dtypes(logged, to_string(device), attr.name());
    // Whether the placeholders for oneDNN are there depends on the build.
    return (shown & known.without_kernel).empty() &&
           (!logged.has_all_kernels || (known.with_kernel - shown).empty());
  });
}

class SuspectFinder {
 public:
  explicit SuspectFinder(const Diagnosis& diagnosis)
      : diagnosis_(diagnosis), logged_(diagnosis.logged()), all_(diagnosis.store().releases()) {}

  void run(ExplainedError& error) {
    if (logged_.consumer) {
      by_graphdef_version();
    } else if (diagnosis_.history()) {
      std::copy_if(all_.begin(), all_.end(), std::back_inserter(suspects_),
                   [&](Release release) { return could_refuse(release); });
      by_wording();
      by_definition();
      by_kernels();
      if (clue_.empty() && !diagnosis_.can_judge()) suspects_.clear();
    }
    if (!unfitting_.empty()) suspects_.clear();
    error.suspects = suspects_;
    error.suspicion = in_words();
  }

 private:
  // The definition as the release has it, with any dtypes that it lists but lacks.
  [[nodiscard]] Op definition_in(Release release) const {
    return diagnosis_.history().at(diagnosis_.history().in(release).version());
  }

  [[nodiscard]] bool could_refuse(Release release) const {
    const Op op = diagnosis_.history().in(release);
    if (logged_.rule == Rule::kUnknownOp) return !op;
    if (!op || diagnosis_.accepts(release)) return false;
    if (logged_.rule == Rule::kValue && !logged_.attr.empty()) {
      return static_cast<bool>(attr_or_type_of_input(op, logged_.attr));
    }
    return true;
  }

  // Keeps the suspects that pass. If none does, keeps them all and returns false.
  template <class Test>
  bool narrow(const Test& passes) {
    std::vector<Release> kept;
    std::copy_if(suspects_.begin(), suspects_.end(), std::back_inserter(kept), passes);
    if (kept.empty()) return false;
    suspects_ = std::move(kept);
    return true;
  }

  template <class Test>
  void follow(std::string_view clue, const Test& fits) {
    (narrow(fits) ? clue_ : unfitting_) = clue;
  }

  void by_graphdef_version() {
    clue_ = "its GraphDef version, " + std::to_string(*logged_.consumer);
    for (const Release release : all_) {
      const std::int32_t version = release.traits().graphdef_version;
      if (version == *logged_.consumer) suspects_.push_back(release);
      if (version != 0 && version < *logged_.consumer) last_before_ = release;
    }
    if (suspects_.empty()) unfitting_ = clue_;
  }

  void by_wording() {
    if (logged_.rule == Rule::kUnknownAttr) {
      narrow([&](Release release) {
        return release.traits().ignores_unknown_attrs == logged_.is_warning;
      });
    }
  }

  void by_definition() {
    if (logged_.allowed && !logged_.allowed->front.empty()) {
      follow("the values that it allows", [&](Release release) {
        const Attr attr = attr_or_type_of_input(definition_in(release), logged_.attr);
        return lists_allowed_values(*logged_.allowed, attr);
      });
    }
    if (logged_.definition.attrs.empty() && !logged_.definition.is_whole) return;
    follow("its definition of " + logged_.op, [&](Release release) {
      return fits_logged_definition(logged_.definition, definition_in(release));
    });
  }

  void by_kernels() {
    if (logged_.kernels.empty() && !logged_.has_all_kernels) return;
    // A build without CUDA lists no kernels for the GPU, whatever its release.
    const bool shows_gpu = std::any_of(logged_.kernels.begin(), logged_.kernels.end(),
                                       [](const auto& kernel) { return kernel.device == "GPU"; });
    follow("its kernels for " + logged_.op, [&](Release release) {
      return release.knows_kernels(Device::kCpu) &&
             fits_logged_kernels(diagnosis_, release, Device::kCpu) &&
             (!shows_gpu || fits_logged_kernels(diagnosis_, release, Device::kGpu));
    });
  }

  [[nodiscard]] std::string in_words() const {
    if (last_before_ && suspects_.empty()) {
      const Release next = all_[last_before_.index() + 1];
      return "after " + std::string(last_before_.label()) +
             (next ? " and before " + std::string(next.label()) : "") + ", going by " + clue_;
    }
    if (!unfitting_.empty()) {
      return "a release or a build that is not in the database, going by " + unfitting_;
    }
    if (suspects_.empty() || suspects_.size() == all_.size()) return "the message does not show";
    // The releases that name their GraphDef version each have a different one.
    const bool is_exact = logged_.consumer.has_value();
    const std::string releases =
        describe_releases(all_, suspects_, is_exact ? Gaps::kOmit : Gaps::kShow);
    return clue_.empty() ? "any of " + releases : releases + ", going by " + clue_;
  }

  const Diagnosis& diagnosis_;
  const Logged& logged_;
  List<Release> all_;
  std::vector<Release> suspects_;
  std::string clue_;       // The last one that narrowed them down.
  std::string unfitting_;  // A clue that fits none of them.
  Release last_before_;    // The newest release whose GraphDef version is lower.
};

}  // namespace

void name_suspects(const Diagnosis& diagnosis, ExplainedError& error) {
  SuspectFinder(diagnosis).run(error);
}

}  // namespace ophist::detail
