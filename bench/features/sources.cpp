// Ops from C++ source, and from the builder that takes the same specs.
#include "features/column.hpp"
#include "inputs/generate.hpp"
#include "ophist/op_builder.hpp"
#include "ophist/ophist.hpp"

namespace ophist::bench {

void add_source_features(Column& column) {
  const std::size_t count = column.items / 10;  // An op in source is about as long as ten nodes.
  const std::string source = generate_source(count);
  const std::string path = column.scratch.save("ops.cc", source);
  column.time("read REGISTER_OP source",
              [&] {
                const OpList list = must(OpList::parse(source, "ops.cc"));
                require(list.ops().size() == count, "every op is read");
                return count;
              },
              {"releases", "--db", path});

  column.time("OpBuilder", [&] {
    std::vector<OpBuilder> builders;
    for (std::size_t i = 0; i < count; ++i) {
      builders.emplace_back("Blur" + std::to_string(i))
          .input("image: T")
          .output("blurred: T")
          .attr("T: {half, float}")
          .attr("radius: int = " + std::to_string(i));
    }
    const OpList list = must(build_ops(builders));
    return list.ops().size();
  });
}

}  // namespace ophist::bench
