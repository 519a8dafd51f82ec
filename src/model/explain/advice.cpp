// Saying what is wrong, and what to do.
#include <algorithm>
#include <iterator>

#include "base/errors.hpp"
#include "model/explain/diagnosis.hpp"
#include "model/fix/adapter.hpp"
#include "model/fix/hints.hpp"
#include "model/name_list.hpp"
#include "ophist/model_ops.hpp"
#include "ophist/print.hpp"
#include "ophist/releases.hpp"

namespace ophist::detail {
namespace {

bool has_adapter_for(std::string_view op) {
  for (const adapt::AdapterTable& table : adapt::adapter_tables()) {
    const auto is_for_op = [&](const adapt::Adapter& adapter) {
      return is_listed(op, adapter.ops);
    };
    if (std::any_of(table.begin(), table.end(), is_for_op)) return true;
  }
  return false;
}

class Adviser {
 public:
  Adviser(const Diagnosis& diagnosis, ExplainedError& error)
      : diagnosis_(diagnosis),
        logged_(diagnosis.logged()),
        history_(diagnosis.history()),
        all_(diagnosis.store().releases()),
        error_(error),
        op_(logged_.op.empty() ? "the op" : logged_.op + (logged_.is_op_cut ? "..." : "")) {}

  void run() {
    suggest_release();
    if (logged_.rule == Rule::kUnknownOp) unknown_op();
    if (logged_.rule == Rule::kUnknownAttr) unknown_attr();
    if (logged_.rule == Rule::kMissingAttr) missing_attr();
    if (logged_.rule == Rule::kValue) refused_value();
    if (logged_.rule == Rule::kNoKernel) missing_kernel();
    if (logged_.rule == Rule::kDeprecated) deprecated_op();
    if (logged_.op.empty() || logged_.is_op_cut) {
      add("find the op in the traceback or the model, as the message does not name it");
    } else if (!history_) {
      suggest_source();
    }
  }

 private:
  void add(std::string text) { error_.advice.push_back({Advice::Kind::kOther, std::move(text)}); }

  template <class Test>
  [[nodiscard]] std::vector<Release> releases_where(const Test& test) const {
    std::vector<Release> releases;
    std::copy_if(all_.begin(), all_.end(), std::back_inserter(releases), test);
    return releases;
  }

  // ---- Each kind of error

  void unknown_op() {
    error_.message = "this TensorFlow has no op " + op_;
    if (!history_) return;
    suggest_adapter();
    if (error_.accepted_by.size() == all_.size()) {
      add("every release has it, so use a full build, and link all of its op libraries");
    }
  }

  void unknown_attr() {
    error_.message = "in this TensorFlow, " + op_ + " has no attr " + in_quotes(logged_.attr) +
                     (logged_.is_warning ? ", so it was ignored" : "");
    if (!history_) return;
    if (error_.accepted_by.empty()) {
      return add(
          "no release in the database has this attr: use the TensorFlow that wrote the "
          "model, which is newer or a vendor's own");
    }
    const Value usual = history_.in(error_.accepted_by.back()).attr(logged_.attr).default_value();
    const std::string_view hint = why_only_a_hint(logged_.op, logged_.attr, Value());
    if (logged_.is_warning && !hint.empty()) {
      error_.advice.insert(error_.advice.begin(),
                           {Advice::Kind::kOther, "nothing, since " + std::string(hint)});
    } else if (logged_.is_warning && usual) {
      add("check the model: its results are the same only where the attr is " + summarize(usual));
    } else if (!hint.empty()) {
      suggest_fix("convert the model, which drops the attr, since " + std::string(hint));
    } else if (usual) {
      suggest_fix("convert the model, which drops the attr where it is " + summarize(usual));
    }
  }

  void missing_attr() {
    error_.message = "the node leaves out attr " + in_quotes(logged_.attr) + ", which " + op_ +
                     " needs in this TensorFlow";
    const Op accepting = error_.accepted_by.empty() ? Op() : history_.in(error_.accepted_by.back());
    if (const Value usual = accepting.attr(logged_.attr).default_value()) {
      add("set the attr to " + summarize(usual) + ", or export without stripping default attrs");
    } else {
      add("set the attr in the program that wrote the graph");
    }
  }

  void refused_value() {
    const std::string attr = logged_.attr.empty() ? "an attr" : in_quotes(logged_.attr);
    const std::string subject = "in this TensorFlow, " + op_ + " does not allow ";
    if (logged_.fault == LoggedFault::kNotAllowed) {
      error_.message = subject + value_in_words() + " for " + attr;
    } else if (logged_.fault == LoggedFault::kWrongKind) {
      error_.message = subject + "a value of type " + logged_.value + " for " + attr;
    } else {
      const char* const what = logged_.fault == LoggedFault::kTooShort ? "a length of " : "";
      error_.message = subject + what + logged_.value + " for " + attr + ", which is too little";
    }
    if (diagnosis_.dtype()) suggest_adapter();
    if (suggest_cast()) return;
    std::string allowed;
    for (const std::string& value : logged_.allowed.value_or(LoggedList()).front) {
      allowed += (allowed.empty() ? ", such as " : ", ") + in_words(value);
    }
    add("give " + attr + " a value that is allowed" + allowed);
  }

  void missing_kernel() {
    const std::vector<Device> devices = diagnosis_.devices();
    const std::string device = logged_.devices.empty() ? "CPU" : logged_.devices[0];
    error_.message =
        "this TensorFlow has no " + (devices.size() > 1 ? "" : device + ' ') + "kernel for " + op_ +
        (logged_.attr.empty() ? "" : " with " + logged_.attr + " = " + value_in_words());
    if (devices.empty()) {
      return add(
          "run the node on the CPU, and outside what XLA compiles; the database does not "
          "know the kernels of " +
          device);
    }
    if (diagnosis_.dtype()) suggest_adapter();
    suggest_cast();
    suggest_other_device(devices);
    const std::vector<Release> with_onednn = releases_where([&](Release release) {
      return diagnosis_.kernel_in(release) == HasKernel::kOnlyWithOneDnn;
    });
    if (diagnosis_.can_judge() && !with_onednn.empty()) {
      add("turn oneDNN on, on a processor that suits it, in " +
          describe_releases(all_, with_onednn));
    }
    if (logged_.has_all_kernels && logged_.kernels.empty()) {
      suggest_other_build();
    } else if (history_ && !diagnosis_.can_judge()) {
      add("check the model itself, as the message does not show the node's dtypes");
    } else if (error_.advice.empty()) {
      add("compute this step with another op or dtype");
    }
  }

  void deprecated_op() {
    error_.message = op_ + (logged_.is_warning ? " is deprecated, and works only in old graphs"
                                               : " was removed for graphs as new as this one");
    const Deprecation deprecation = history_.at(history_.size()).deprecation();
    if (deprecation) {
      error_.message += " (from GraphDef version " + std::to_string(deprecation.version()) + ')';
    }
    const std::string_view how = deprecation.explanation();
    add("build the graph without it" + (how.empty() ? "" : ": " + std::string(how)));
  }

  // ---- Each way out

  // Support comes and goes, so the way may be up, down or both.
  void suggest_release() {
    std::vector<Release> running = error_.accepted_by;
    if (logged_.rule == Rule::kValue && diagnosis_.dtype()) keep_those_with_kernel(running);
    if (running.empty() || error_.accepted_by.size() == all_.size()) return;
    const std::vector<Release> failing = failing_releases();
    if (failing.empty()) return;
    if (diagnosis_.devices() == std::vector<Device>{Device::kGpu}) {
      return use_release("use ", running.back(),
                         ", the newest that is known to have the GPU kernel");
    }
    const auto first_after = [&](Release older) {
      return std::find_if(running.begin(), running.end(),
                          [&](Release release) { return release.index() > older.index(); });
    };
    const bool may_be_newer = first_after(failing.back()) == running.end();
    const auto up = first_after(may_be_newer ? failing.front() : failing.back());
    if (up != running.end()) {
      const bool lasts = static_cast<std::size_t>(running.end() - up) == all_.size() - up->index();
      use_release("upgrade to ", *up, lasts ? " or later" : "");
    }
    if (may_be_newer) use_release("go back to ", running.back(), ", the last that accepts it");
  }

  void use_release(const char* verb, Release release, const char* remark) {
    error_.advice.push_back(
        {Advice::Kind::kUseRelease, verb + std::string(release.label()) + remark, release});
  }

  // A release that only allows the dtype would give another error in place of this one.
  void keep_those_with_kernel(std::vector<Release>& releases) const {
    const auto is_known = [](Release release) { return release.knows_kernels(Device::kCpu); };
    const auto may_fail = [&](Release release) {
      return diagnosis_.kernel_in(release) != HasKernel::kYes;
    };
    if (std::none_of(releases.begin(), releases.end(), is_known)) return;
    releases.erase(std::remove_if(releases.begin(), releases.end(), may_fail), releases.end());
  }

  // The suspects, or failing that every release that could be near the one that failed.
  [[nodiscard]] std::vector<Release> failing_releases() const {
    if (!error_.suspects.empty()) return error_.suspects;
    if (logged_.has_all_kernels && logged_.kernels.empty()) return {};
    return releases_where([&](Release release) { return !diagnosis_.accepts(release); });
  }

  void suggest_fix(std::string text) {
    const Release release = error_.suspects.size() == 1 ? error_.suspects[0] : Release();
    error_.advice.push_back({Advice::Kind::kFix, std::move(text), release});
  }

  void suggest_adapter() {
    if (error_.accepted_by.empty() || !has_adapter_for(logged_.op)) return;
    suggest_fix("try converting the model, which rewrites " + op_ +
                " where that keeps its results");
  }

  bool suggest_cast() {
    const std::optional<Cast> cast = choose_cast(diagnosis_, error_.suspects);
    if (!cast) return false;
    const std::string text = "cast to " + summarize(DTypeValue(cast->to)) + ", which " +
                             (cast->is_exact ? "holds" : "cannot hold") + " every " +
                             value_in_words() + ", before " + op_;
    error_.advice.push_back({Advice::Kind::kCast, text, {}, cast->to});
    return true;
  }

  void suggest_other_device(const std::vector<Device>& devices) {
    const auto has_kernels_for = [&](std::string_view device) {
      return std::any_of(logged_.kernels.begin(), logged_.kernels.end(),
                         [&](const auto& kernel) { return kernel.device == device; }) &&
             (logged_.attr.empty() ||
              logged_kernel_dtypes(logged_, device, logged_.attr).has(*diagnosis_.dtype()));
    };
    if (devices.size() != 1) return;
    if (devices[0] == Device::kCpu && has_kernels_for("GPU")) {
      add("run it on a GPU, for which this build has the kernel");
    } else if (devices[0] == Device::kGpu && has_kernels_for("CPU")) {
      add("let the node run on the CPU, by soft placement or by clearing its device");
    }
  }

  // For a build that has no kernel for the op at all.
  void suggest_other_build() {
    const auto has_gpu_kernel = [&](Release release) {
      return Kernels(history_, release, Device::kGpu).any() == HasKernel::kYes;
    };
    if (!error_.accepted_by.empty()) {
      add("use a full build: this one has no kernel for the op at all");
    } else if (std::any_of(all_.begin(), all_.end(), has_gpu_kernel)) {
      add("run it on a GPU, in a build that supports one");
    } else {
      add("use a build for the device that the op is meant for");
    }
  }

  // For an op that no release has.
  void suggest_source() {
    if (const std::string_view source = likely_source(logged_.op); !source.empty()) {
      return add("load the model in a program that has its library, probably " +
                 std::string(source));
    }
    add("no release in the database has this op: if it is a custom op, load its library before the "
        "model; otherwise use the TensorFlow that wrote the model");
  }

  [[nodiscard]] static std::string in_words(const std::string& value) {
    const auto dtype = logged_dtype(value);
    return dtype ? summarize(DTypeValue(*dtype)) : in_quotes(value);
  }
  [[nodiscard]] std::string value_in_words() const { return in_words(logged_.value); }

  const Diagnosis& diagnosis_;
  const Logged& logged_;
  History history_;
  List<Release> all_;
  ExplainedError& error_;
  std::string op_;  // What to call it.
};

}  // namespace

void advise(const Diagnosis& diagnosis, ExplainedError& error) { Adviser(diagnosis, error).run(); }

}  // namespace ophist::detail
