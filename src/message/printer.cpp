#include "message/printer.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "message/block_cache.hpp"
#include "ophist/print.hpp"
#include "ops/access.hpp"
#include "ops/docs.hpp"

namespace ophist {
namespace detail {

Printer::Printer(Docs docs, std::size_t op_count) : docs_(docs) {
  constexpr std::size_t kUsualOpSize = 800;
  out_.reserve(std::min(op_count * kUsualOpSize, std::size_t{64} << 20));
  std::size_t places = 16;
  while (places < std::min<std::size_t>(op_count, 4096)) places *= 2;
  printed_.resize(places);
}

void Printer::op(Op op) {
  if (op) value(*message_of(Type::kOpList).fields, Access::blob(op));
}

void Printer::fields(Type type, Blob record) {
  const Message& message = message_of(type);
  for (std::size_t rank = 0; rank < message.size; ++rank) {
    const Field& field = message.fields[message.by_number[rank]];
    // A map entry prints its key even if that is empty.
    if (!is_set(record, field) && type != Type::kNamedValue) continue;
    if (field.label == Label::kOwn || is_omitted(type, field, docs_)) continue;
    const Blob slot = record.child(field.slot);
    const std::size_t count = field.is_list() ? slot.size() : 1;
    const bool shared = is_message(field.type) && is_worth_caching(type, field);
    for (std::size_t i = 0; i < count; ++i) {
      const Blob item = field.is_list() ? slot.at(slot.item(i)) : slot;
      shared ? shared_message(field, item) : value(field, item);
    }
  }
  if (record.size() > message.unknown_slot) out_.lines(record.child(message.unknown_slot).text());
}

void Printer::value(const Field& field, Blob value) {
  if (is_message(field.type)) {
    out_.begin(field.name);
    fields(field.type, value);
    out_.end();
  } else {
    out_.key(field.name);
    scalar(field.type, value);
  }
}

// The fields that come here are always at one depth, so their text can be copied as it is.
void Printer::shared_message(const Field& field, Blob record) {
  Printed& printed =
      printed_[mix(field.number, std::uint64_t{record.ref} << 8) & (printed_.size() - 1)];
  const char* const address = record.address(record.ref);
  if (printed.record == address && printed.field == &field) {
    return out_.repeat(printed.offset, printed.size);
  }
  const std::size_t offset = out_.text().size();
  value(field, record);
  printed = {address, &field, offset, out_.text().size() - offset};
}

void Printer::scalar(Type type, Blob value) {
  switch (type) {
    case Type::kString:
    case Type::kBytes:
      return out_.string(value.text());
    case Type::kDataType:
    case Type::kFullTypeId: {
      const std::string_view name = enum_text(type, value.block, value.ref);
      return name.empty() ? out_.integer(value.ref) : out_.word(name);
    }
    case Type::kBool:
      return out_.word(read_as<bool>(value) ? "true" : "false");
    case Type::kInt32:
      return out_.integer(read_as<std::int32_t>(value));
    case Type::kInt64:
      return out_.integer(read_as<std::int64_t>(value));
    case Type::kUint64:
      return out_.unsigned_integer(value.wide());
    case Type::kFloat:
      return out_.floating(read_as<float>(value));
    case Type::kDouble:
      return out_.floating(read_as<double>(value));
    default:
      return out_.unsigned_integer(value.ref);
  }
}

namespace {

template <class Ops>
Result<std::string> print_ops(const Ops& ops, Docs docs) {
  return guarded([&]() -> Result<std::string> {
    Printer printer(docs, ops.size());
    for (const Op op : ops) printer.op(op);
    return printer.take();
  });
}

}  // namespace
}  // namespace detail

Result<std::string> to_text(const std::vector<Op>& ops, Docs docs) {
  return detail::print_ops(ops, docs);
}

Result<std::string> to_text(History history, Docs docs) { return detail::print_ops(history, docs); }

Result<std::string> to_text(const Store& store, Docs docs) {
  return detail::guarded([&] {
    std::vector<Op> ops;
    ops.reserve(2 * store.histories().size());
    for (const History history : store.histories()) {
      for (const Op op : history) ops.push_back(op);
    }
    return to_text(ops, docs);
  });
}

}  // namespace ophist
