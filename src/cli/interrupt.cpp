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
    const Handler handler = std::signal(signal, note_signal);
    previous_.emplace_back(signal, handler);
    if (handler == SIG_IGN) static_cast<void>(std::signal(signal, SIG_IGN));  // As under nohup.
  }
}

DeferredInterrupt::~DeferredInterrupt() {
  for (const auto& [signal, handler] : previous_) static_cast<void>(std::signal(signal, handler));
  const int signal = pending_signal;
  pending_signal = 0;
  if (signal != 0) static_cast<void>(std::raise(signal));
}

bool DeferredInterrupt::is_pending() { return pending_signal != 0; }

}  // namespace ophist::cli
