// What check and fix share.
#pragma once

#include <vector>

#include "cli/commands.hpp"
#include "ophist/model.hpp"
#include "ophist/op_list.hpp"

namespace ophist::cli {

struct Inputs {
  Model model;
  std::vector<OpList> custom_lists;
  CheckOptions options;
  std::vector<Release> releases;  // Those that were asked about.
};

Result<Inputs> load_inputs(const Arguments& arguments, const Store& store, const Store& known);
void note_assumptions(const std::vector<Release>& releases, Output& out);
std::vector<Release> having(Verdict verdict, const std::vector<Verdict>& verdicts,
                            std::vector<Release> releases);
Json problems_json(const std::vector<ModelProblem>& problems, Release release);
void print_problem(const ModelProblem& problem, const Store& store,
                   const std::vector<Release>& releases, Output& out);
void print_answer(const CheckReport& report, const Store& store,
                  const std::vector<Release>& releases, Output& out);

}  // namespace ophist::cli
