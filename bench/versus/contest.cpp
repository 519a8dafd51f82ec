#include "versus/contest.hpp"

#include "peer/peer.hpp"

namespace ophist::bench {

bool Contest::wants_any(std::initializer_list<std::string> works) const {
  return std::any_of(works.begin(), works.end(),
                     [this](const std::string& work) { return wants(work); });
}

void Contest::time(const Row& row, const Work& ours, const Work& theirs) {
  if (!wants(row.work)) return;
  if (plan_.side != Plan::Side::kBoth) {
    const Work& work = plan_.side == Plan::Side::kOurs ? ours : theirs;
    require(static_cast<bool>(work), "there is a peer for: " + row.work);
    report_.setting += "\nran: " + row.work + ", " + std::to_string(row.bytes) + " bytes a call";
    return run_alone(work, plan_.calls);
  }
  std::vector<Figure> figures = time_in_turn({ours, theirs}, plan_.seconds, row.untimed);
  for (Figure& figure : figures) figure.median /= static_cast<double>(row.items);
  report_.versus.push_back(
      {row.work, row.other, row.bytes, Versus::Unit::kSeconds, figures[0], figures[1]});
}

void Contest::record(const Row& row, Versus::Unit unit, std::size_t ours, std::size_t theirs) {
  if (!wants(row.work)) return;
  report_.versus.push_back(
      {row.work, row.other, 0, unit, {static_cast<double>(ours)}, {static_cast<double>(theirs)}});
}

Work if_peer(const Work& work) { return peer_version().empty() ? Work() : work; }

void run_versus(const Inputs& inputs, const Plan& plan, Report& report) {
  Contest contest(plan, report);
  add_load_rows(inputs, contest);
  add_text_rows(inputs, contest);
  add_query_rows(inputs, contest);
  add_rule_rows(inputs, contest);
  add_process_rows(inputs, contest);
}

}  // namespace ophist::bench
