// In a history, each definition repeats most of the one before it, field for field. Where a run of
// fields has the very same bytes, their values are taken from that definition without parsing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/buffer.hpp"
#include "message/draft.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {

class PreviousOp {
 public:
  /// To be called at the start of each op.
  void begin() {
    std::swap(previous_, current_);
    current_->set_size(0);
    next_ = 0;
    tries_ = previous_->size() == 0 ? 0 : 1;
  }

  /// Notes a field that was parsed. One that is not noted makes a gap that no run crosses.
  OPHIST_INLINE void note(const Field& field, Cell value, const char* start, const char* end) {
    current_->push({start, static_cast<Cell>(end - start), value, field.slot, field.is_list()});
    ++next_;
  }

  /// Takes as many fields as are the same from here on.
  OPHIST_INLINE void replay(Scanner& scanner, Draft<Type::kOp>& draft) {
    if (tries_ == 0 || next_ >= previous_->size()) return;
    --tries_;
    const Step* step = &(*previous_)[next_];
    const char* const old = step->start;
    const char* const here = scanner.position();
    const auto end_of = [old](const Step* s) {
      return static_cast<std::size_t>(s->start - old) + s->size;
    };
    // Reaching a little past the last field keeps the comparison in its fast loop.
    const std::size_t reach = std::min(scanner.remaining(), end_of(previous_->end() - 1) + 64);
    const std::size_t same = common_prefix(old, here, reach);

    // The first byte after a field has to match too: it is what showed that the field was over.
    std::size_t done = 0;
    for (; step != previous_->end() && end_of(step) < same; ++step) {
      if (step->start != old + done ||
          !draft.add_unless_set(step->slot, step->is_list, step->value)) {
        step = previous_->end();  // Going on would compare the same long stretch again and again.
        break;
      }
      current_->push({here + done, step->size, step->value, step->slot, step->is_list});
      done += step->size;
    }
    next_ = static_cast<std::size_t>(step - previous_->begin());
    if (done == 0) return;
    tries_ = 2;
    scanner.rest_at(here + done);
    scanner.end_field();
  }

 private:
  struct Step {
    const char* start;
    Cell size;  // Up to the next token.
    Cell value;
    std::uint8_t slot;
    bool is_list;
  };
  using Steps = Buffer<Step, 32>;

  Steps one_;
  Steps other_;
  Steps* previous_ = &one_;
  Steps* current_ = &other_;
  std::size_t next_ = 0;  // The field of the previous op that the next one should match.
  int tries_ = 0;         // Before this op is taken to have nothing more in common with that one.
};

}  // namespace ophist::detail
