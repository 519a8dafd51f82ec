// Unescaping text that is mostly escapes, such as the bytes of a tensor.
//
// No processor can predict whether the next byte of such text is plain or an escape, so nothing
// here branches on that. A unit is one plain byte, a one-letter escape or a three-digit octal
// escape. Anything else, such as the closing quote, stops the work and is left to the caller.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/compiler.hpp"

namespace ophist::detail {

/// The byte that a one-letter escape stands for, or 0.
inline constexpr std::array<char, 256> kSimpleEscapes = [] {
  constexpr std::string_view kLetters = "abfnrtv?\\'\"";
  constexpr std::string_view kBytes = "\a\b\f\n\r\t\v?\\'\"";
  std::array<char, 256> table{};
  for (std::size_t i = 0; i < kLetters.size(); ++i) {
    table[static_cast<unsigned char>(kLetters[i])] = kBytes[i];
  }
  return table;
}();

/// What one byte of text says about the unit that it may be in. A unit can be read in three ways.
/// Each way has one bit, which is also the unit's size, and one byte for the value that it gives:
///
///     bits 31-24     bits 23-16      bits 15-8      bit 2    bit 1     bit 0
///     octal value    letter value    plain value    octal    letter    plain
///
/// A byte clears all the bits of each way that it rules out, and the bits of a value that it knows
/// to be 0. It sets the rest. So the AND of the clues of four bytes leaves at most one way.
class UnitClues {
 public:
  static constexpr std::uint32_t kSizeBits = 0xFF;

  constexpr UnitClues() {
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      const bool is_stop = byte == '"' || byte == '\n' || byte == 0;
      const auto meaning = static_cast<unsigned char>(kSimpleEscapes[byte]);
      clues_[0][byte] = byte == '\\' ? letter(kAny) | octal(kAny) : is_stop ? 0 : plain(byte);
      clues_[1][byte] = plain(kAny) | (meaning != 0 ? letter(meaning) : 0) | octal_digit(byte, 6);
      clues_[2][byte] = plain(kAny) | letter(kAny) | octal_digit(byte, 3);
      clues_[3][byte] = plain(kAny) | letter(kAny) | octal_digit(byte, 0);
    }
  }

  /// The clues of the four bytes at `p` together. It is 0 if no unit starts there.
  [[nodiscard]] OPHIST_INLINE std::uint32_t at(const char* p) const {
    const auto clue = [&](std::size_t i) OPHIST_INLINE_LAMBDA {
      return clues_[i][static_cast<unsigned char>(p[i])];
    };
    return (clue(0) & clue(1)) & (clue(2) & clue(3));
  }

  /// Two of the three values are 0, so their sum is the third. Multiplying by 0x010101 adds the
  /// word to itself shifted by one byte and by two, which puts that sum in the top byte.
  static OPHIST_INLINE char value(std::uint32_t unit) {
    return static_cast<char>((unit & ~kSizeBits) * 0x010101U >> 24);
  }

 private:
  static constexpr std::uint32_t kAny = 0xFF;

  static constexpr std::uint32_t plain(std::uint32_t value) { return value << 8 | 1; }
  static constexpr std::uint32_t letter(std::uint32_t value) { return value << 16 | 2; }
  static constexpr std::uint32_t octal(std::uint32_t value) { return value << 24 | 4; }

  // A digit knows three bits of the value. As in libprotobuf, a ninth bit is dropped.
  static constexpr std::uint32_t octal_digit(std::uint32_t byte, unsigned shift) {
    if (byte < '0' || byte > '7') return 0;
    return octal((byte - '0') << shift | (kAny & ~(7U << shift)));
  }

  std::array<std::array<std::uint32_t, 256>, 4> clues_{};
};

inline constexpr UnitClues kUnitClues;

/// A span of text that starts with a unit, and where its bytes go.
struct EscapeLane {
  const char* p;
  const char* end;
  char* out;

  /// Unescapes units until `end` or a stop. Returns whether it reached `end`.
  bool finish() {
    const char* from = p;  // Locals, because a store through `out` might change any member.
    char* to = out;
    for (const char* const last = end; from < last;) {
      const std::uint32_t unit = kUnitClues.at(from);
      if (unit == 0) break;
      *to++ = UnitClues::value(unit);
      from += unit & UnitClues::kSizeBits;
    }
    p = from;
    out = to;
    return p >= end;
  }
};

/// The first place at or after `p` that is sure to start an escape, or else `end`: a backslash
/// that does not follow another. `p[-1]` must be readable.
inline const char* next_escape(const char* p, const char* end) {
  while (p != end && !(p[0] == '\\' && p[-1] != '\\')) ++p;
  return p;
}

/// Where one unit ends is known only some dozen cycles after where it starts. Taking a unit from
/// each of four lanes in turn gives the processor other work to do while it waits.
/// Goes on until one lane is at its end or at a stop.
inline void unescape_side_by_side(std::array<EscapeLane, 4>& lanes) {
  std::array<const char*, 4> from = {lanes[0].p, lanes[1].p, lanes[2].p, lanes[3].p};
  const std::array<char*, 4> to = {lanes[0].out, lanes[1].out, lanes[2].out, lanes[3].out};
  std::size_t count = 0;
  for (;; ++count) {
    std::array<std::uint32_t, 4> units;
    bool stopped = false;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      units[i] = kUnitClues.at(from[i]);
      stopped = stopped || units[i] == 0 || from[i] >= lanes[i].end;
    }
    if (OPHIST_UNLIKELY(stopped)) break;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      to[i][count] = UnitClues::value(units[i]);
      from[i] += units[i] & UnitClues::kSizeBits;
    }
  }
  for (std::size_t i = 0; i < 4; ++i) lanes[i] = {from[i], lanes[i].end, to[i] + count};
}

/// How many bytes unescape_dense() may read past the `end` that it is given.
inline constexpr std::size_t kDenseOverrun = 8;

/// Unescapes from `p`, which starts a unit of a string in double quotes, up to a stop or to the
/// first unit that starts at or past `end`. Returns where that is, and moves `out` on.
/// `out` needs room for as many bytes as there are up to `end`.
inline const char* unescape_dense(const char* p, const char* end, char*& out) {
  constexpr std::ptrdiff_t kWorthSplitting = 128;
  const std::ptrdiff_t quarter = (end - p) / 4;
  const bool splits = end - p >= kWorthSplitting;

  // No unit is shorter than its value, so each lane writes at the offset that it reads from.
  std::array<EscapeLane, 4> lanes;
  std::array<char*, 4> starts;
  const char* from = p;
  for (std::size_t i = 0; i < 4; ++i) {
    const char* const wanted = std::max(from, p + static_cast<std::ptrdiff_t>(i + 1) * quarter);
    const char* const to = splits && i != 3 ? next_escape(wanted, end) : end;
    starts[i] = out + (from - p);
    lanes[i] = {from, to, starts[i]};
    from = to;
  }
  if (splits) unescape_side_by_side(lanes);

  // Whatever the lanes after a stop have done is dropped: it may not even be in the string.
  for (std::size_t i = 0;; ++i) {
    const bool finished = lanes[i].finish();
    const auto size = static_cast<std::size_t>(lanes[i].out - starts[i]);
    std::memmove(out, starts[i], size);
    out += size;
    if (!finished || lanes[i].end == end) return lanes[i].p;
  }
}

}  // namespace ophist::detail
