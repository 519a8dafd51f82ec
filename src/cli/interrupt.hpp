// Letting a command tidy up before Ctrl-C ends it.
#pragma once

#include <utility>
#include <vector>

namespace ophist::cli {

/// While this lives, a signal that would end the process is only noted. It ends the process when
/// this goes, so that the shell still sees an interrupted command.
class DeferredInterrupt {
 public:
  DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt&) = delete;
  DeferredInterrupt& operator=(const DeferredInterrupt&) = delete;
  DeferredInterrupt(DeferredInterrupt&&) = delete;
  DeferredInterrupt& operator=(DeferredInterrupt&&) = delete;
  ~DeferredInterrupt();

  /// Whether such a signal has arrived.
  [[nodiscard]] static bool is_pending();

 private:
  using Handler = void (*)(int);
  std::vector<std::pair<int, Handler>> previous_;  // Each signal, with the handler that it had.
};

}  // namespace ophist::cli
