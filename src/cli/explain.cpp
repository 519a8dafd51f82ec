#include "ophist/explain.hpp"
#include "cli/commands.hpp"
#include "ophist/releases.hpp"

namespace ophist::cli {
namespace {

std::string advice_text(const Advice& advice) {
  if (advice.kind != Advice::Kind::kFix) return advice.text;
  const std::string release(advice.release ? advice.release.label() : "RELEASE");
  return advice.text + ": ophist fix MODEL --at " + release + " -o COPY";
}

std::string_view kind_id(Advice::Kind kind) {
  switch (kind) {
    case Advice::Kind::kUseRelease:
      return "release";
    case Advice::Kind::kFix:
      return "fix";
    case Advice::Kind::kCast:
      return "cast";
    case Advice::Kind::kOther:
      break;
  }
  return "other";
}

Json release_labels(const std::vector<Release>& releases) {
  return Json::array(releases, [](Release release) { return Json(release.label()); });
}

Json advice_json(const Advice& advice) {
  const bool is_cast = advice.kind == Advice::Kind::kCast;
  return Json::object()
      .add("kind", kind_id(advice.kind))
      .add("text", advice_text(advice))
      .add("release", Json::unless_empty(advice.release.label()))
      .add("dtype", is_cast ? Json(dtype_name(advice.dtype)) : Json());
}

Json explained_json(const ExplainedError& error) {
  return Json::object()
      .add("rule", rule_info(error.rule).id)
      .add("op", Json::unless_empty(error.op))
      .add("attr", Json::unless_empty(error.attr))
      .add("value", Json::unless_empty(error.value))
      .add("node", Json::unless_empty(error.node))
      .add("line", error.line)
      .add("count", error.count)
      .add("warning", error.is_warning)
      .add("message", error.message)
      .add("releases", release_labels(error.accepted_by))
      .add("suspects", release_labels(error.suspects))
      .add("suspicion", error.suspicion)
      .add("advice", Json::array(error.advice, advice_json));
}

void print_row(std::string_view heading, std::string_view text, Output& out) {
  constexpr std::size_t kColumn = 15;
  out.put(padded("  " + std::string(heading), kColumn), Style::kDim).wrap(text, kColumn);
}

std::string accepting(const Store& store, const std::vector<Release>& releases) {
  if (releases.empty()) return "none that is known";
  return describe_releases(store.releases(), releases, Gaps::kShow);
}

void print_explained(const ExplainedError& error, const Store& store, Output& out) {
  out.put("line " + std::to_string(error.line) + ": ");
  out.wrap(error.message + " [" + std::string(rule_info(error.rule).id) + ']', 2, Style::kBold);
  if (!error.node.empty()) print_row("node", error.node, out);
  if (error.count > 1) print_row("logged", counted(error.count, "time"), out);
  print_row("accepted by", accepting(store, error.accepted_by), out);
  print_row("written by", error.suspicion, out);
  for (const Advice& advice : error.advice) {
    print_row(&advice == error.advice.data() ? "what to do" : "or", advice_text(advice), out);
  }
}

void print_explanation(const Explanation& explanation, const Store& store, Output& out) {
  for (const ExplainedError& error : explanation.errors) {
    if (&error != explanation.errors.data()) out.line();
    print_explained(error, store, out);
  }
  if (explanation.errors.empty()) {
    out.line("there is no error here about an op, an attr or a kernel");
  } else if (explanation.errors.size() > 1) {
    out.line();
    out.wrap(explanation.accepted_by.empty()
                 ? "no release is known to accept all of these"
                 : "all of these are accepted by " + accepting(store, explanation.accepted_by),
             2);
  }
  if (explanation.unexplained != 0) {
    out.line(counted(explanation.unexplained, "more message") + " came past the limit of " +
             counted(kMaxExplainedErrors, "different error"));
  }
}

}  // namespace

Outcome run_explain(const Arguments& arguments, const Store& store, Output& out) {
  const auto& operands = arguments.operands();
  const auto explanation = explain_log_file(operands.empty() ? "-" : operands[0], store);
  if (!explanation) return explanation.error();
  if (arguments.has(Option::kJson)) {
    out.json(Json::object()
                 .add("errors", Json::array(explanation->errors, explained_json))
                 .add("releases", release_labels(explanation->accepted_by))
                 .add("unexplained", explanation->unexplained));
  } else {
    print_explanation(*explanation, store, out);
  }
  return explanation->errors.empty() ? Exit::kNegative : Exit::kSuccess;
}

}  // namespace ophist::cli
