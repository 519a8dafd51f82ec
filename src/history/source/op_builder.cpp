// The builder writes source, so that there is one reader of specs and errors have a line to show.
#include "ophist/op_builder.hpp"

#include "base/errors.hpp"
#include "proto/layout.hpp"

namespace ophist {

// Text format's escapes are C's.
using detail::quoted_string;

OpBuilder::OpBuilder(std::string_view name) : source_("REGISTER_OP(" + quoted_string(name) + ')') {}

OpBuilder& OpBuilder::call(std::string_view method, const std::string& arguments) {
  source_ += "\n    ." + std::string(method) + '(' + arguments + ')';
  return *this;
}

OpBuilder& OpBuilder::attr(std::string_view spec) { return call("Attr", quoted_string(spec)); }
OpBuilder& OpBuilder::input(std::string_view spec) { return call("Input", quoted_string(spec)); }
OpBuilder& OpBuilder::output(std::string_view spec) { return call("Output", quoted_string(spec)); }
OpBuilder& OpBuilder::set_is_commutative() { return call("SetIsCommutative"); }
OpBuilder& OpBuilder::set_is_aggregate() { return call("SetIsAggregate"); }
OpBuilder& OpBuilder::set_is_stateful() { return call("SetIsStateful"); }
OpBuilder& OpBuilder::set_allows_uninitialized_input() {
  return call("SetAllowsUninitializedInput");
}
OpBuilder& OpBuilder::set_is_distributed_communication() {
  return call("SetIsDistributedCommunication");
}
OpBuilder& OpBuilder::deprecated(std::int32_t version, std::string_view explanation) {
  return call("Deprecated", std::to_string(version) + ", " + quoted_string(explanation));
}
OpBuilder& OpBuilder::doc(std::string_view text) { return call("Doc", quoted_string(text)); }

std::string OpBuilder::to_source() const { return source_ + ";\n"; }

Result<OpList> OpBuilder::build() const {
  return detail::guarded([&] { return build_ops({*this}); });
}

Result<OpList> build_ops(const std::vector<OpBuilder>& ops, std::string_view name) {
  return detail::guarded([&] {
    std::string source;
    for (const OpBuilder& op : ops) source += op.to_source();
    return OpList::parse(source, name);
  });
}

}  // namespace ophist
