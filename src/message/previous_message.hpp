// A shortcut for messages that are kLikeThePrevious. Where a run of fields has the very same bytes
// as in the message before, their values are taken from that message without parsing.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "message/draft.hpp"
#include "message/span_cache.hpp"

namespace ophist::detail {

class PreviousMessage {
 public:
  /// To be called at the first field of each such message. The rest may be called only if it
  /// returns true, which it does not for a message inside another.
  OPHIST_INLINE bool begin(const Message& message, std::size_t depth, const char* p) {
    if (is_open_) return false;
    is_open_ = true;
    const auto context = SpanCache::context(message.tag, depth, /*binary=*/false);
    tries_ = std::exchange(context_, context) == context ? 1 : 0;
    old_ = std::exchange(start_, p);
    old_end_ = std::exchange(noted_end_, start_);
    next_ = steps_.data();
    return true;
  }

  void end() { is_open_ = false; }

  /// Notes a field that was parsed. After one that is not noted, no more of the message is.
  OPHIST_INLINE void note(const Field& field, Cell value, const char* start, const char* end) {
    if (OPHIST_UNLIKELY(start != noted_end_ || next_ == steps_.data() + steps_.size())) return;
    if (old_ != old_end_) old_ += next_->size;
    *next_++ = {&field, static_cast<Cell>(end - start), value};
    noted_end_ = end;
  }

  /// Takes as many fields as are the same at the start of `rest`, and returns where they end.
  OPHIST_INLINE const char* replay(std::string_view rest, DraftFields& draft) {
    if (tries_ == 0 || old_ == old_end_ || rest.data() != noted_end_) return rest.data();
    --tries_;
    // The byte after a field has to match too, because it showed that the field was over. Reaching
    // a little further keeps the comparison in its fast loop.
    const auto left = static_cast<std::size_t>(old_end_ - old_);
    const std::size_t same = common_prefix(old_, noted_end_, std::min(rest.size(), left + 64));
    const std::size_t most = std::min(left + 1, same);
    std::size_t done = 0;
    Step* step = next_;
    for (; done != left && done + step->size < most && draft.earlier(*step->field) == 0; ++step) {
      draft.add(*step->field, step->value);
      done += step->size;
    }
    if (done == 0) return noted_end_;
    tries_ = 2;
    next_ = step;
    old_ += done;
    return noted_end_ += done;
  }

 private:
  struct Step {
    const Field* field;
    Cell size;  // Up to the next token.
    Cell value;
  };

  // The steps before next_ are the fields of this message so far, which cover the text from start_
  // to noted_end_. Those from next_ on are what is left of the previous one, from old_ to old_end_.
  std::array<Step, 128> steps_;
  Step* next_ = nullptr;
  const char* start_ = nullptr;
  const char* noted_end_ = nullptr;
  const char* old_ = nullptr;
  const char* old_end_ = nullptr;
  int tries_ = 0;              // How many more comparisons may fail before this message gives up.
  std::uint16_t context_ = 0;  // Of the previous message.
  bool is_open_ = false;
};

}  // namespace ophist::detail
