// The table of features has one column for each size of input. Each file beside this adds one
// group of rows to a column.
#pragma once

#include <string>
#include <vector>

#include "ophist/store.hpp"
#include "suites.hpp"
#include "system.hpp"

namespace ophist::bench {

class Column {
 public:
  using Words = std::vector<std::string>;

  Column(const Plan& plan, Report& report, std::string history_text, std::size_t item_count);

  /// Times a library call, and the command with these words. Either may be empty. The library is
  /// given what is already loaded, unless loading is the work; the command loads it.
  void time(const std::string& name, const Work& library, Words words = {});

  const Scratch scratch;
  const std::string history;  ///< As canonical text.
  const std::string history_path;
  const Store store;  ///< Of the history.
  /// How many nodes, functions, edits or lines a generated input has.
  const std::size_t items;

 private:
  const Plan& plan_;
  Report& report_;
  std::size_t row_ = 0;
};

void add_op_features(Column& column);
void add_release_features(Column& column);
void add_rule_features(Column& column);
void add_source_features(Column& column);
void add_model_features(Column& column);
void add_text_features(Column& column);

}  // namespace ophist::bench
