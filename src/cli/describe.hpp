// What dtypes and show have in common.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/output.hpp"
#include "ophist/select.hpp"

namespace ophist::cli {

struct Subject {
  History history;
  Selection selection;
};

/// The first operand, at --at.
Result<Subject> select_subject(const Arguments& arguments, const Store& store);

struct Row {
  std::string_view name;  ///< Empty for a row that says more about the one above.
  std::string text;
  Style style = Style::kPlain;
};
using Rows = std::vector<Row>;

void print_rows(const Rows& rows, Output& out);
void print_unknown_fields(Op op, Output& out);

}  // namespace ophist::cli
