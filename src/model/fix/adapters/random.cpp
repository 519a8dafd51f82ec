// The choice of a random algorithm. Outside XLA, TensorFlow only ever chooses Philox.
#include <algorithm>
#include <utility>

#include "model/fix/adapter.hpp"

namespace ophist::detail::adapt {
namespace {

constexpr std::int64_t kPhilox = 1;
constexpr std::int64_t kAutoSelect = 3;

Proposals philox_for_auto_select(const Subject& subject) {
  const std::vector<Port>& ports = subject.inputs();
  const auto port = std::find_if(ports.begin(), ports.end(), [](const Port& each) {
    return each.arg == "alg" || each.arg == "algorithm";
  });
  const auto index = static_cast<std::size_t>(port - ports.begin());
  if (port == ports.end() || subject.facts().constant(index) != kAutoSelect) return {};
  NewNodes nodes(subject);
  Operands operands = first_inputs(ports.size());
  operands[index] = nodes.scalar(port->dtype, kPhilox);
  nodes.add(subject.op(), operands, subject.attrs());
  return proposal_of(std::move(nodes));
}

Proposals philox_for_device_choice(const Subject& subject) {
  if (!subject.attrs().empty()) return {};
  NewNodes nodes(subject);
  nodes.scalar(DType::kInt32, kPhilox);
  return proposal_of(std::move(nodes));
}

Proposals as_key_counter_alg(const Subject& subject) {
  return as_op(subject, "StatelessRandomGetKeyCounterAlg");
}

constexpr std::array kRandomAdapters = {
    Adapter{"philox",
            "StatelessRandomUniformV2 StatelessRandomUniformIntV2 StatelessRandomUniformFullIntV2 "
            "StatelessRandomNormalV2 StatelessTruncatedNormalV2 StatelessRandomGammaV3 "
            "StatelessShuffle "
            "RngReadAndSkip RngSkip StatefulUniform StatefulUniformInt StatefulUniformFullInt "
            "StatefulStandardNormalV2 StatefulTruncatedNormal",
            "algorithm 3 leaves the choice to the kernel, which takes Philox",
            philox_for_auto_select},
    Adapter{"device-algorithm", "StatelessRandomGetAlg", "the kernel always answers Philox",
            philox_for_device_choice},
    Adapter{"key-and-counter", "StatelessRandomGetKeyCounter",
            "the older op gives the same key and counter, and one more output", as_key_counter_alg},
};

}  // namespace

AdapterTable random_adapters() { return AdapterTable::of<kRandomAdapters, 32>(); }

}  // namespace ophist::detail::adapt
