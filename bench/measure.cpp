#include "measure.hpp"

#include <algorithm>
#include <chrono>

namespace ophist::bench {
namespace {

constexpr double kShortestSample = 200e-6;
constexpr double kSlowCall = 0.1;
constexpr std::size_t kFewestRounds = 5;

double seconds_for(const Work& work, std::size_t calls) {
  const auto start = std::chrono::steady_clock::now();
  run_alone(work, calls);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Figure summarize(std::vector<double> samples) {
  if (samples.empty()) return {};
  std::sort(samples.begin(), samples.end());
  const double median = samples[samples.size() / 2];
  return {median, (samples[samples.size() * 3 / 4] - samples[samples.size() / 4]) / median};
}

}  // namespace

[[gnu::noinline]] void run_alone(const Work& work, std::size_t calls) {
  for (std::size_t i = 0; i < calls; ++i) {
    const volatile std::size_t kept = work();
    static_cast<void>(kept);
  }
}

std::vector<Figure> time_in_turn(const std::vector<Work>& works, double budget_seconds,
                                 const std::function<void()>& untimed) {
  // Quick work is timed in batches. Finding their size also warms up.
  std::vector<std::size_t> batch(works.size(), 1);
  for (std::size_t i = 0; i < works.size(); ++i) {
    if (!works[i] || seconds_for(works[i], 1) > kSlowCall) continue;
    while (seconds_for(works[i], batch[i]) < kShortestSample) batch[i] *= 2;
  }
  std::vector<std::vector<double>> samples(works.size());
  double spent = 0;
  for (std::size_t round = 0; round < kFewestRounds || spent < budget_seconds; ++round) {
    for (std::size_t i = 0; i < works.size(); ++i) {
      if (!works[i]) continue;
      const double seconds = seconds_for(works[i], batch[i]);
      samples[i].push_back(seconds / static_cast<double>(batch[i]));
      spent += seconds;
      if (untimed) untimed();
    }
  }
  std::vector<Figure> figures(samples.size());
  std::transform(samples.begin(), samples.end(), figures.begin(), summarize);
  return figures;
}

}  // namespace ophist::bench
