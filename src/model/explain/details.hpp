// The parts that several of TensorFlow's messages share. Each reads as much as is there.
#pragma once

#include <string>
#include <string_view>

#include "model/explain/log_text.hpp"
#include "model/explain/logged.hpp"

namespace ophist::detail {

/// How far after one part of a message the next may start. A node's name can be this long.
inline constexpr std::size_t kLogReach = 600;

/// A name in quotes, such as `'Conv2D'`. The quotes may be doubled, or lost.
LogCursor::Word read_quoted_name(LogCursor& cursor);

void set_logged_op(Logged& logged, const LogCursor::Word& name);

/// A string in quotes, a dtype or a number. Empty if it was cut short.
std::string read_logged_value(LogCursor& cursor, LogCursor::Phrases followers);

/// Values with commas between, and then `closer`.
LoggedList read_logged_list(LogCursor& cursor, std::string_view closer);

/// What follows `Op<name=`.
void read_logged_definition(LogCursor& cursor, Logged& logged);

/// `T=DT_HALF, padding="SAME"`.
void read_logged_settings(LogCursor& cursor, Logged& logged);

/// `{{node a/b}}`, or in older releases `a/b = Op[T=DT_HALF]`.
void read_logged_node(LogCursor& cursor, Logged& logged);

/// Lines such as `device='CPU'; T in [DT_FLOAT]`.
void read_logged_kernels(LogCursor& cursor, Logged& logged);

}  // namespace ophist::detail
