#include "cli/interrupt.hpp"

#include <csignal>
#include <iterator>

namespace ophist::cli {
namespace {

constexpr int kEndingSignals[] = {
    SIGINT,
    SIGTERM,
#if !defined(_WIN32)
    SIGHUP,
#endif
};

// A signal handler can reach nothing but a global.
volatile std::sig_atomic_t pending_signal = 0;

void note_signal(int signal) { pending_signal = signal; }

}  // namespace

DeferredInterrupt::DeferredInterrupt() {
  previous_.reserve(std::size(kEndingSignals));
  for (const int signal : kEndingSignals) {
    previous_.push_back(std::signal(signal, note_signal));
    if (previous_.back() == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
  }
}

DeferredInterrupt::~DeferredInterrupt() {
  for (std::size_t i = 0; i < previous_.size(); ++i) std::signal(kEndingSignals[i], previous_[i]);
  const int signal = pending_signal;
  pending_signal = 0;
  if (signal != 0) std::raise(signal);
}

bool DeferredInterrupt::is_pending() { return pending_signal != 0; }

}  // namespace ophist::cli
