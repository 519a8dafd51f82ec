// Einsum, by the steps that its own kernel takes: sums, transposes, reshapes and a batched product.
#include <algorithm>
#include <utility>

#include "model/fix/adapter.hpp"

namespace ophist::detail::adapt {
namespace {

// One for each axis. A letter stands for itself, and the axes under an ellipsis are numbered from
// the right, from kLastUnnamed up, which is how broadcasting lines them up.
using Labels = std::u32string;
constexpr char32_t kLastUnnamed = 256;
constexpr std::string_view kEllipsis = "...";
constexpr std::size_t kHighestRank = 254;  // Of any tensor.

bool has_label(const Labels& labels, char32_t label) { return labels.find(label) != Labels::npos; }

// The labels of `labels` that `others` has, or lacks, in their order.
Labels those_of(const Labels& labels, const Labels& others, bool are_in) {
  Labels chosen;
  for (const char32_t label : labels) {
    if (has_label(others, label) == are_in) chosen += label;
  }
  return chosen;
}

Numbers places_of(const Labels& wanted, const Labels& labels) {
  Numbers places;
  for (const char32_t label : wanted) {
    places.push_back(static_cast<std::int64_t>(labels.find(label)));
  }
  return places;
}

// Empty for a term that names an axis twice, which takes a diagonal, or that is malformed.
std::optional<Labels> read_term(std::string_view term, std::size_t unnamed) {
  const std::size_t ellipsis = term.find(kEllipsis);
  Labels labels;
  for (std::size_t i = 0; i < term.size(); ++i) {
    if (i == ellipsis) {
      for (std::size_t n = unnamed; n-- > 0;) labels += static_cast<char32_t>(kLastUnnamed + n);
      i += kEllipsis.size() - 1;
      continue;
    }
    const char32_t label = static_cast<unsigned char>(term[i]);
    if (term[i] == '.' || term[i] == ',' || term[i] == ' ' || has_label(labels, label)) {
      return std::nullopt;
    }
    labels += label;
  }
  return labels;
}

// How many axes of an input its term's ellipsis stands for.
std::optional<std::size_t> unnamed_axes(const Subject& subject, std::size_t input,
                                        std::string_view term) {
  if (term.find(kEllipsis) == std::string_view::npos) return 0;
  const std::optional<Numbers> shape = subject.facts().shape(input);
  const std::size_t named = term.size() - kEllipsis.size();
  if (!shape || shape->size() < named || shape->size() > kHighestRank) return std::nullopt;
  return shape->size() - named;
}

struct Equation {
  std::vector<Labels> inputs;
  Labels output;
};

std::optional<Equation> read_equation(const Subject& subject) {
  const std::string_view text = subject.attr("equation").s();
  const std::size_t arrow = text.find("->");
  if (arrow == std::string_view::npos) return std::nullopt;
  std::vector<std::string_view> terms = {text.substr(0, arrow)};
  if (const std::size_t comma = terms[0].find(','); comma != std::string_view::npos) {
    terms = {terms[0].substr(0, comma), terms[0].substr(comma + 1)};
  }
  if (terms.size() != subject.inputs().size()) return std::nullopt;

  Equation equation;
  Labels all;
  std::size_t most_unnamed = 0;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const std::optional<std::size_t> unnamed = unnamed_axes(subject, i, terms[i]);
    const std::optional<Labels> labels = unnamed ? read_term(terms[i], *unnamed) : std::nullopt;
    if (!labels) return std::nullopt;
    equation.inputs.push_back(*labels);
    all += *labels;
    most_unnamed = std::max(most_unnamed, *unnamed);
  }
  const std::optional<Labels> output = read_term(text.substr(arrow + 2), most_unnamed);
  if (!output || !those_of(*output, all, false).empty()) return std::nullopt;
  if (most_unnamed > 0 && !has_label(*output, kLastUnnamed)) return std::nullopt;
  equation.output = *output;
  return equation;
}

// A tensor with a label for each axis.
struct Term {
  Operand tensor;
  Labels labels;
  std::optional<Operand> sizes = std::nullopt;  // A node with one output for each axis.
};

class EinsumWriter {
 public:
  explicit EinsumWriter(const Subject& subject)
      : nodes_(subject), dtype_(subject.dtype("T")), attrs_(subject.attrs("N equation")) {}

  NewNodes write(const Equation& equation) && {
    const Labels& first = equation.inputs[0];
    const Labels& output = equation.output;
    Term result = {input(0), first};
    if (equation.inputs.size() == 1) {
      result = summed(result, output);
    } else {
      const Labels& second = equation.inputs[1];
      const Term left = summed(result, output + second);
      const Term right = summed({input(1), second}, output + first);
      result = product(left, right, output);
    }
    nodes_.finish({nodes_.transpose(result.tensor, dtype_, places_of(output, result.labels))});
    return std::move(nodes_);
  }

 private:
  Term summed(const Term& term, const Labels& needed) {
    const Numbers axes = places_of(those_of(term.labels, needed, false), term.labels);
    if (axes.empty()) return term;
    return {nodes_.add("Sum", {term.tensor, nodes_.vector(DType::kInt32, axes)}, dtype_),
            those_of(term.labels, needed, true)};
  }

  // Sizes are read when the model runs, so that any of them may be unknown until then.
  Operand size_of(Term& term, char32_t label) {
    if (!term.sizes) {
      const Operand shape = nodes_.add("Shape", {term.tensor},
                                       Attrs{{"T", type_value(dtype_)}, {"out_type", size_type()}});
      term.sizes = nodes_.add("Unpack", {shape},
                              Attrs{{"T", size_type()}, {"num", count_value(term.labels.size())}});
    }
    return term.sizes->output(term.labels.find(label));
  }

  void add_sizes(Term& term, const Labels& labels, Operands& sizes) {
    for (const char32_t label : labels) sizes.push_back(size_of(term, label));
  }

  Operand joint_size(Term& term, const Labels& labels) {
    if (labels.empty()) return nodes_.scalar(kSizeType, 1);
    Operand size = size_of(term, labels[0]);
    for (const char32_t label : labels.substr(1)) {
      size = nodes_.add("Mul", {size, size_of(term, label)}, kSizeType);
    }
    return size;
  }

  Operand reshaped(Operand tensor, const Operands& sizes) {
    const Operand shape =
        sizes.empty() ? nodes_.vector(kSizeType, {})
                      : nodes_.add("Pack", sizes,
                                   Attrs{{"T", size_type()}, {"N", count_value(sizes.size())}});
    return nodes_.add("Reshape", {tensor, shape},
                      Attrs{{"T", type_value(dtype_)}, {"Tshape", size_type()}});
  }

  // The term as a batch of matrices.
  Operand as_matrices(Term& term, const Labels& batch, const Labels& rows, const Labels& columns) {
    const Operand ordered =
        nodes_.transpose(term.tensor, dtype_, places_of(batch + rows + columns, term.labels));
    if (rows.size() == 1 && columns.size() == 1) return ordered;
    Operands sizes;
    add_sizes(term, batch, sizes);
    sizes.push_back(joint_size(term, rows));
    sizes.push_back(joint_size(term, columns));
    return reshaped(ordered, sizes);
  }

  Term product(Term left, Term right, const Labels& output) {
    const Labels shared = those_of(left.labels, right.labels, true);
    const Labels batch = those_of(shared, output, true);
    const Labels inner = those_of(shared, output, false);
    const Labels rows = those_of(left.labels, shared, false);
    const Labels columns = those_of(right.labels, shared, false);
    const Operand x = as_matrices(left, batch, rows, inner);
    const Operand y = as_matrices(right, batch, inner, columns);
    // Only the axes under an ellipsis are broadcast, and that takes the newer op.
    const char* const op = has_label(batch, kLastUnnamed) ? "BatchMatMulV2" : "BatchMatMul";
    Term matrices = {nodes_.add(op, {x, y}, attrs_), batch + rows + columns};
    if (rows.size() == 1 && columns.size() == 1) return matrices;

    matrices.labels = batch + Labels(2, U'\0');
    Operands sizes;
    add_sizes(matrices, batch, sizes);
    add_sizes(left, rows, sizes);
    add_sizes(right, columns, sizes);
    return {reshaped(matrices.tensor, sizes), batch + rows + columns};
  }

  static constexpr DType kSizeType = DType::kInt64;
  static std::string size_type() { return type_value(kSizeType); }
  static std::string count_value(std::size_t count) {
    return int_value(static_cast<std::int64_t>(count));
  }

  NewNodes nodes_;
  DType dtype_;
  Attrs attrs_;
};

Proposals einsum_in_steps(const Subject& subject) {
  // One operand leaves no node to hand other attrs on to.
  if (subject.inputs().size() == 1 && !subject.attrs("N T equation").empty()) return {};
  const std::optional<Equation> equation = read_equation(subject);
  if (!equation) return {};
  return {EinsumWriter(subject).write(*equation)};
}

constexpr std::array kEinsumAdapters = {
    Adapter{"einsum", "Einsum",
            "its kernel takes the same sums, transposes, reshapes and batched product",
            einsum_in_steps},
};

}  // namespace

AdapterTable einsum_adapters() { return AdapterTable::of<kEinsumAdapters, 4>(); }

}  // namespace ophist::detail::adapt
