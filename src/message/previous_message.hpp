// A shortcut for messages that are kLikeThePrevious. Where a run of fields has the very same bytes
// as in the message before, their values are taken from that message without parsing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/buffer.hpp"
#include "message/draft.hpp"
#include "message/span_cache.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {

class PreviousMessage {
 public:
  /// To be called at the start of each such message. The rest may be called only if it returns
  /// true, which it does not for a message inside another.
  OPHIST_INLINE bool begin(const Message& message, const Scanner& scanner) {
    if (is_open_) return false;
    is_open_ = true;
    std::swap(previous_, current_);
    current_->set_size(0);
    next_ = 0;
    const auto context = SpanCache::context(message.tag, scanner.depth(), /*binary=*/false);
    tries_ = std::exchange(context_, context) == context ? 1 : 0;
    return true;
  }

  void end() { is_open_ = false; }

  /// Notes a field that was parsed. One that is not noted makes a gap that no run crosses.
  OPHIST_INLINE void note(const Field& field, Cell value, const char* start, const char* end) {
    current_->push({start, &field, static_cast<Cell>(end - start), value});
    ++next_;
  }

  /// Takes as many fields as are the same from here on.
  template <class M>
  OPHIST_INLINE void replay(Scanner& scanner, Draft<M>& draft) {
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
      if (step->start != old + done || draft.earlier(*step->field) != 0) {
        step = previous_->end();  // Going on would compare the same long stretch again and again.
        break;
      }
      draft.add(*step->field, step->value);
      current_->push({here + done, step->field, step->size, step->value});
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
    const Field* field;
    Cell size;  // Up to the next token.
    Cell value;
  };
  using Steps = Buffer<Step, 32>;

  Steps one_;
  Steps other_;
  Steps* previous_ = &one_;
  Steps* current_ = &other_;
  std::size_t next_ = 0;       // The field of the previous message that the next one should match.
  int tries_ = 0;              // How many more comparisons may fail before this message gives up.
  std::uint16_t context_ = 0;  // Of the previous message.
  bool is_open_ = false;
};

}  // namespace ophist::detail
