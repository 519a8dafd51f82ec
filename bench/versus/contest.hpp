// The rows in which ophist is set against something else. Each file beside this adds one group.
#pragma once

#include <initializer_list>
#include <string>

#include "suites.hpp"

namespace ophist::bench {

/// What the rows call libprotobuf's text parser and printer.
inline constexpr const char* kTextFormat = "TextFormat";

struct Row {
  std::string work;
  std::string other;                   ///< What ophist is set against.
  std::size_t bytes = 0;               ///< Of input or output in one call, if a rate makes sense.
  std::size_t items = 1;               ///< A figure is for one of these, where a call does many.
  std::function<void()> untimed = {};  ///< Called between samples.
};

class Contest {
 public:
  Contest(const Plan& plan, Report& report) : plan_(plan), report_(report) {}

  /// For passing over inputs that are costly to make.
  [[nodiscard]] bool wants(const std::string& work) const { return plan_.wants(work); }
  [[nodiscard]] bool wants_any(std::initializer_list<std::string> works) const;

  /// Adds the row if it is wanted. `theirs` is empty where there is no peer.
  void time(const Row& row, const Work& ours, const Work& theirs);
  /// The same, for amounts that are not times.
  void record(const Row& row, Versus::Unit unit, std::size_t ours, std::size_t theirs);

 private:
  const Plan& plan_;
  Report& report_;
};

/// `work`, or none if the harness was built without libprotobuf.
Work if_peer(const Work& work);

void add_load_rows(const Inputs& inputs, Contest& contest);
void add_text_rows(const Inputs& inputs, Contest& contest);
void add_query_rows(const Inputs& inputs, Contest& contest);
void add_rule_rows(const Inputs& inputs, Contest& contest);
void add_process_rows(const Inputs& inputs, Contest& contest);

}  // namespace ophist::bench
