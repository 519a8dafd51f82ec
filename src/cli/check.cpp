#include <algorithm>
#include <array>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "cli/model_report.hpp"
#include "ophist/kernels.hpp"

namespace ophist::cli {
namespace {

// What the first line says of a release, in the order in which it says it.
enum class Prospect { kRuns, kMayRun, kRisky, kOnlyServing, kMayRunInServing, kMayFail, kFails };

constexpr std::array<const char*, 7> kProspectWords = {
    "runs",
    "may run",
    "runs, but may give other results,",
    "runs only under Serving's loader",
    "may run only under Serving's loader",
    "may fail",
    "does not run",
};

Prospect prospect_of(const ReleaseOutcome& outcome) {
  const bool is_sure = outcome.runs == Runs::kYes;
  if (outcome.runs == Runs::kNo) return Prospect::kFails;
  if (outcome.verdict == Verdict::kOk) return is_sure ? Prospect::kRuns : Prospect::kMayRun;
  if (outcome.verdict == Verdict::kRisky) return is_sure ? Prospect::kRisky : Prospect::kMayFail;
  if (is_sure) return Prospect::kOnlyServing;
  return outcome.is_maybe ? Prospect::kMayFail : Prospect::kMayRunInServing;
}

class CheckPrinter {
 public:
  CheckPrinter(const Store& store, const CheckSetup& setup, Output& out)
      : store_(store), setup_(setup), out_(out) {}

  void print(const Model& model, const CheckReport& report) {
    print_answer(report);
    for (const ModelProblem& problem : report.problems) {
      print_problem(problem, store_, setup_.releases, out_);
    }
    out_.line();
    out_.wrap("Checked " + counted(model.node_count(), "node") + " against " +
                  counted(setup_.releases.size(), "release") + " from " + source_text(store_) +
                  ", on the " + device_name() + '.',
              0, Style::kDim);
    const List<Signature> signatures = model.served().signatures();
    if (model.form() == Model::Form::kSavedModel &&
        std::none_of(signatures.begin(), signatures.end(),
                     [](Signature signature) { return signature.is_callable(); })) {
      out_.line("The model has no signatures, so Serving can load it but not call it.",
                Style::kWarning);
    }
  }

  // What holds for every model.
  void print_notes(bool has_all_releases) {
    for (const ReleaseChoice& release : setup_.releases) {
      if (release.is_inferred())
        out_.wrap("Release " + release.to_string() + " is not in the database.", 0, Style::kDim);
    }
    if (const std::string note = kernel_note(); !note.empty()) out_.wrap(note, 0, Style::kDim);
    if (has_all_releases) print_gaps(store_, out_);
  }

  [[nodiscard]] Json json(const Model& model, const CheckReport& report) const {
    Json by_release = Json::object();
    for (const ReleaseChoice& release : setup_.releases) {
      const ReleaseOutcome outcome = report.in(release);
      by_release.add(release.label, Json::object()
                                        .add("status", to_string(outcome.verdict))
                                        .add("problems", problems_json(report.problems, release))
                                        .add("runs", to_string(outcome.runs))
                                        .add("fix_helps", outcome.fix_helps)
                                        .add("inferred", release.is_inferred())
                                        .add("from", labels_json(release.evidence()))
                                        .add("maybe", outcome.is_maybe));
    }
    return Json::object()
        .add("releases", by_release)
        .add("nodes", model.node_count())
        .add("device", to_string(setup_.options.device))
        .add("source", source_text(store_))
        .add("note", kernel_note());
  }

 private:
  template <class Test>
  [[nodiscard]] std::vector<ReleaseChoice> where(const Test& test) const {
    std::vector<ReleaseChoice> some;
    std::copy_if(setup_.releases.begin(), setup_.releases.end(), std::back_inserter(some), test);
    return some;
  }

  [[nodiscard]] std::string device_name() const { return device_text(setup_.options.device); }

  [[nodiscard]] std::string kernel_note() const {
    const auto unknown = where([&](const ReleaseChoice& release) {
      const std::vector<Release> evidence = release.evidence();
      return std::any_of(evidence.begin(), evidence.end(), [&](Release known) {
        return !known.knows_kernels(setup_.options.device);
      });
    });
    if (unknown.empty()) return {};
    return "The " + device_name() + " kernels of " + releases_text(store_, unknown) +
           " are not known.";
  }

  void print_answer(const CheckReport& report) {
    std::string text;
    const auto add = [&](std::string_view words, const std::vector<ReleaseChoice>& releases) {
      if (releases.empty()) return;
      text.append(text.empty() ? "" : "; ").append(words);
      text += " in " + releases_text(store_, releases);
    };
    for (std::size_t i = 0; i < kProspectWords.size(); ++i) {
      add(kProspectWords[i], where([&](const ReleaseChoice& release) {
            return prospect_of(report.in(release)) == static_cast<Prospect>(i);
          }));
    }
    add("'ophist fix' would help",
        where([&](const ReleaseChoice& release) { return report.in(release).fix_helps; }));
    out_.line(text, Style::kBold);
  }

  const Store& store_;
  const CheckSetup& setup_;
  Output& out_;
};

// The check of every model on the command line.
class CheckRun {
 public:
  CheckRun(const Arguments& arguments, const Store& store, const CheckSetup& setup, Output& out)
      : arguments_(arguments),
        store_(store),
        setup_(setup),
        out_(out),
        printer_(store, setup, out) {}

  Outcome run() {
    std::vector<std::string> paths;
    for (const std::string& operand : arguments_.operands()) {
      const auto versions = model_versions(operand);
      if (!versions) return versions.error();
      paths.insert(paths.end(), versions->begin(), versions->end());
    }
    has_several_ = paths != arguments_.operands() || paths.size() > 1;
    for (const std::string& path : paths) {
      const Status checked = check(path);
      if (!checked && !has_several_) return checked.error();
      if (!checked) report_failure(path, checked.error());
    }
    note_assumptions(setup_.releases, out_);
    if (!arguments_.has(Option::kJson)) {
      printer_.print_notes(!arguments_.has(Option::kAt) && setup_.releases.size() > 1);
    } else {
      out_.json(has_several_ ? Json::object().add("models", models_) : models_);
    }
    return exit_;
  }

 private:
  Status check(const std::string& path) {
    const auto model = Model::load(path);
    if (!model) return model.error();
    const auto report = check_model(*model, store_, setup_.options);
    if (!report) return report.error();

    const Loaders loaders = arguments_.has(Option::kServing) ? Loaders::kServing : Loaders::kAll;
    const bool passes = arguments_.has(Option::kAt) ? report->passes(setup_.releases, loaders)
                                                    : report->passes({}, loaders);
    if (!passes) exit_ = std::max(exit_, Exit::kNegative);
    if (arguments_.has(Option::kJson)) {
      const Json json = printer_.json(*model, *report);
      has_several_ ? models_.add(path, json) : models_ = json;
      return Done{};
    }
    if (!out_.results().empty()) out_.line();
    if (has_several_) out_.put(path + ": ", Style::kBold);
    printer_.print(*model, *report);
    return Done{};
  }

  // One model that cannot be read does not keep the answers for the others back.
  void report_failure(const std::string& path, const Error& error) {
    models_.add(path, Json::object().add("error", error.message));
    exit_ = std::max(exit_, report_error(error, out_));
  }

  const Arguments& arguments_;
  const Store& store_;
  const CheckSetup& setup_;
  Output& out_;
  CheckPrinter printer_;
  bool has_several_ = false;
  Json models_ = Json::object();
  Exit exit_ = Exit::kSuccess;
};

}  // namespace

Outcome run_check(const Arguments& arguments, const Store& store, Output& out) {
  const auto setup = load_setup(arguments, store);
  if (!setup) return setup.error();
  return CheckRun(arguments, store, *setup, out).run();
}

}  // namespace ophist::cli
