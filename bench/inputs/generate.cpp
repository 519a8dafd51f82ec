#include "inputs/generate.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <set>
#include <vector>

#include "measure.hpp"
#include "ophist/dtype.hpp"
#include "ophist/pbtxt.hpp"

namespace ophist::bench {
namespace {

constexpr std::array<std::string_view, 40> kWords = {
    "input",  "output", "shape", "value",  "index",  "batch",   "sparse", "dense",
    "handle", "size",   "table", "key",    "filter", "segment", "weight", "grad",
    "axis",   "count",  "seed",  "mask",   "buffer", "queue",   "matrix", "tensor",
    "reduce", "random", "scale", "pool",   "stride", "format",  "limit",  "begin",
    "end",    "split",  "merge", "gather", "apply",  "var",     "rate",   "mode"};

class Generator {
 public:
  explicit Generator(std::uint32_t seed) : random_(seed) {}

  std::string history(std::size_t ops) {
    std::set<std::string> names;
    while (names.size() < ops) names.insert(op_name(ops));
    for (const std::string& name : names) write_chain(name);
    return must(out_.finish());
  }

  std::string graph(std::size_t nodes) {
    std::string last = "input";
    begin_node(last, "Placeholder", {});
    attr("dtype", [&] { out_.write_enum("type", "DT_FLOAT"); });
    out_.end();
    for (std::size_t i = 0; i < nodes / 3; ++i) {
      const std::string scope = "model/" + std::string(word()) + '_' + std::to_string(i) + '/';
      write_constant(scope + "kernel");
      begin_node(scope + "MatMul", "MatMul", {last, scope + "kernel"});
      attr("T", [&] { out_.write_enum("type", "DT_FLOAT"); });
      attr("grad_a", [&] { out_.write_bool("b", false); });
      attr("transpose_b", [&] { out_.write_bool("b", below(2) == 0); });
      out_.end();
      last = scope + "Relu";
      begin_node(last, "Relu", {scope + "MatMul"});
      attr("T", [&] { out_.write_enum("type", "DT_FLOAT"); });
      out_.end();
    }
    return must(out_.finish());
  }

  std::string weights(std::size_t floats, WeightsAs form) {
    for (std::size_t done = 0; done < floats;) {
      const std::size_t size = std::size_t{64} << below(9);
      begin_node("model/" + std::string(word()) + '_' + std::to_string(done), "Const", {});
      attr("dtype", [&] { out_.write_enum("type", "DT_FLOAT"); });
      attr("value", [&] { write_tensor(size, form); });
      out_.end();
      done += size;
    }
    return must(out_.finish());
  }

 private:
  struct Definition {
    std::vector<std::string> args;  // The last is the output.
    std::vector<std::string> settings;
    std::size_t family = 0;  // Which order its dtypes come in.
    std::size_t dtypes = 0;
  };

  std::size_t below(std::size_t bound) { return random_() % bound; }
  // Some words are far commoner than others.
  std::string_view word() { return kWords[below(1 + below(kWords.size()))]; }

  std::string op_name(std::size_t ops) {
    std::string name;
    for (std::size_t i = 2 + below(ops > 10000 ? 4 : 2); i > 0; --i) {
      const std::string_view part = kWords[below(kWords.size())];
      name += static_cast<char>(part[0] - 'a' + 'A');
      name += part.substr(1);
    }
    return name;
  }

  void add_name(std::vector<std::string>& names, const std::string& suffix) {
    std::string name(word());
    if (below(3) == 0) (name += '_') += word();
    name += suffix;
    while (std::count(names.begin(), names.end(), name) != 0) name += '2';
    names.push_back(name);
  }

  void write_chain(const std::string& name) {
    Definition op{{}, {}, below(8), 2 + below(8)};
    for (std::size_t i = 2 + below(6); i > 0; --i) add_name(op.args, "");
    for (std::size_t i = below(4); i > 0; --i) add_name(op.settings, "_hint");
    do {
      write_definition(name, op);
      if (below(2) == 0 && op.dtypes < 20) {
        op.dtypes += 1 + below(3);
      } else {
        add_name(op.settings, "_hint");
      }
    } while (below(100) < 53);
  }

  void write_definition(const std::string& name, const Definition& op) {
    out_.begin("op");
    out_.write_string("name", name);
    for (const std::string& arg : op.args) {
      out_.begin(&arg == &op.args.back() ? "output_arg" : "input_arg");
      out_.write_string("name", arg);
      arg.size() % 2 == 0 ? out_.write_string("type_attr", "T")
                          : out_.write_enum("type", "DT_INT64");
      out_.end();
    }
    write_type_attr(op);
    for (const std::string& setting : op.settings) {
      const bool is_flag = setting.size() % 2 == 0;
      out_.begin("attr");
      out_.write_string("name", setting);
      out_.write_string("type", is_flag ? "bool" : "int");
      out_.begin("default_value");
      is_flag ? out_.write_bool("b", false) : out_.write_uint("i", setting.size());
      out_.end();
      out_.end();
    }
    if (op.family % 3 == 0) out_.write_bool("is_stateful", true);
    out_.end();
  }

  void write_type_attr(const Definition& op) {
    out_.begin("attr");
    out_.write_string("name", "T");
    out_.write_string("type", "type");
    out_.begin("allowed_values");
    out_.begin("list");
    for (std::size_t i = 0; i < op.dtypes; ++i) {
      out_.write_enum("type", dtype_name(static_cast<DType>(1 + i * (op.family + 1) % 23)));
    }
    for (int level = 0; level < 3; ++level) out_.end();
  }

  void begin_node(const std::string& name, std::string_view op,
                  const std::vector<std::string>& inputs) {
    out_.begin("node");
    out_.write_string("name", name);
    out_.write_string("op", op);
    for (const std::string& input : inputs) out_.write_string("input", input);
  }

  template <class Write>
  void attr(std::string_view key, const Write& write_value) {
    out_.begin("attr");
    out_.write_string("key", key);
    out_.begin("value");
    write_value();
    out_.end();
    out_.end();
  }

  void write_constant(const std::string& name) {
    begin_node(name, "Const", {});
    attr("dtype", [&] { out_.write_enum("type", "DT_FLOAT"); });
    attr("value", [&] {
      out_.begin("tensor");
      out_.write_enum("dtype", "DT_FLOAT");
      out_.write_float("float_val", static_cast<float>(below(1000)) / 100);
      out_.end();
    });
    out_.end();
  }

  void write_tensor(std::size_t size, WeightsAs form) {
    out_.begin("tensor");
    out_.write_enum("dtype", "DT_FLOAT");
    out_.begin("tensor_shape");
    out_.begin("dim");
    out_.write_uint("size", size);
    out_.end();
    out_.end();
    if (form == WeightsAs::kTensorContent) {
      std::string bytes(size * sizeof(float), '\0');
      for (char& byte : bytes) byte = static_cast<char>(random_());
      out_.write_string("tensor_content", bytes);
    } else {
      std::normal_distribution<float> weight(0, 0.05F);
      for (std::size_t i = 0; i < size; ++i) out_.write_float("float_val", weight(random_));
    }
    out_.end();
  }

  std::mt19937 random_;
  pbtxt::Writer out_;
};

}  // namespace

std::string generate_history(std::size_t ops, std::uint32_t seed) {
  return Generator(seed).history(ops);
}
std::string generate_graph(std::size_t nodes, std::uint32_t seed) {
  return Generator(seed).graph(nodes);
}
std::string generate_weights(std::size_t floats, WeightsAs form, std::uint32_t seed) {
  return Generator(seed).weights(floats, form);
}

}  // namespace ophist::bench
