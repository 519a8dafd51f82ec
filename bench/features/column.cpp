#include "features/column.hpp"

#include "inputs/generate.hpp"
#include "inputs/respell.hpp"
#include "ophist/load.hpp"

namespace ophist::bench {
namespace {

void fill(Column&& column) {
  add_op_features(column);
  add_release_features(column);
  add_rule_features(column);
  add_source_features(column);
  add_model_features(column);
  add_text_features(column);
}

}  // namespace

Column::Column(const Plan& plan, Report& report, std::string history_text, std::size_t item_count)
    : history(std::move(history_text)),
      history_path(scratch.save("history.pbtxt", history)),
      store(must(parse(history))),
      items(item_count),
      plan_(plan),
      report_(report) {
  report.sizes.push_back(std::to_string(history.size() / 1000) + " KB, " + std::to_string(items) +
                         " items");
}

void Column::time(const std::string& name, const Work& library, Words words) {
  if (!plan_.wants(name)) return;
  Work command;
  if (!words.empty()) {
    words.insert(words.begin(), OPHIST_COMMAND);
    command = [&] { return run_process(words); };
  }
  const std::vector<Figure> figures = time_in_turn({library, command}, plan_.seconds / 10);
  if (row_ == report_.features.size()) report_.features.push_back({name, {}, {}});
  report_.features[row_].library.push_back(figures[0]);
  report_.features[row_++].command.push_back(figures[1]);
}

void run_features(const Inputs& inputs, const Plan& plan, Report& report) {
  fill(Column(plan, report, generate_history(5, inputs.seed), 30));
  for (std::size_t size = 1, copies = 1; size < plan.sizes; ++size, copies *= 10) {
    std::string history = copies == 1 ? inputs.history : multiplied(inputs.history, copies);
    fill(Column(plan, report, std::move(history), 10'000 * copies));
  }
}

}  // namespace ophist::bench
