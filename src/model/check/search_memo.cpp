#include "model/check/search_memo.hpp"

#include <algorithm>

namespace ophist::detail {

// Answers as `inputs` does, and keeps each different question with its answer.
class SearchMemo::Recorder final : public InputFacts {
 public:
  using Exchange = std::pair<Question, Answer>;

  explicit Recorder(const InputFacts& inputs) : inputs_(inputs) {}

  [[nodiscard]] const std::vector<Exchange>& exchanges() const { return exchanges_; }

  [[nodiscard]] Answer shape(std::size_t input) const override {
    return answer({Question::Kind::kShape, input});
  }
  [[nodiscard]] Answer shape_in_model(std::size_t input) const override {
    return answer({Question::Kind::kShapeInModel, input});
  }
  [[nodiscard]] std::optional<std::int64_t> constant(std::size_t input) const override {
    return number({Question::Kind::kConstant, input});
  }
  [[nodiscard]] std::size_t known_rank(std::size_t input) const override {
    return static_cast<std::size_t>(number({Question::Kind::kKnownRank, input}).value_or(0));
  }
  [[nodiscard]] std::optional<std::size_t> output_rank() const override {
    const std::optional<std::int64_t> rank = number({Question::Kind::kOutputRank});
    return rank ? std::optional(static_cast<std::size_t>(*rank)) : std::nullopt;
  }
  [[nodiscard]] std::optional<std::int64_t> dim(std::size_t input, int axis) const override {
    return number({Question::Kind::kDim, input, axis});
  }
  [[nodiscard]] std::optional<std::int64_t> element(std::size_t input,
                                                    std::size_t index) const override {
    return number({Question::Kind::kElement, input, static_cast<std::int64_t>(index)});
  }
  [[nodiscard]] Truth is_fused() const override {
    return static_cast<Truth>(number({Question::Kind::kIsFused}).value_or(0));
  }

 private:
  // A search has few different questions: some for each of the first few inputs.
  const Answer& answer(const Question& question) const {
    const auto known =
        std::find_if(exchanges_.begin(), exchanges_.end(), [&](const Exchange& each) {
          const Question& other = each.first;
          return other.kind == question.kind && other.input == question.input &&
                 other.place == question.place;
        });
    if (known != exchanges_.end()) return known->second;
    return exchanges_.emplace_back(question, ask(inputs_, question)).second;
  }

  std::optional<std::int64_t> number(const Question& question) const {
    const Answer& numbers = answer(question);
    return numbers ? std::optional(numbers->front()) : std::nullopt;
  }

  const InputFacts& inputs_;
  mutable std::vector<Exchange> exchanges_;
};

SearchMemo::Answer SearchMemo::ask(const InputFacts& inputs, const Question& question) {
  const auto one = [](auto number) {
    return Answer(std::in_place, 1, static_cast<std::int64_t>(number));
  };
  const auto one_if_known = [&](auto number) { return number ? one(*number) : Answer(); };
  switch (question.kind) {
    case Question::Kind::kShape:
      return inputs.shape(question.input);
    case Question::Kind::kShapeInModel:
      return inputs.shape_in_model(question.input);
    case Question::Kind::kConstant:
      return one_if_known(inputs.constant(question.input));
    case Question::Kind::kKnownRank:
      return one(inputs.known_rank(question.input));
    case Question::Kind::kOutputRank:
      return one_if_known(inputs.output_rank());
    case Question::Kind::kDim:
      return one_if_known(inputs.dim(question.input, static_cast<int>(question.place)));
    case Question::Kind::kElement:
      return one_if_known(inputs.element(question.input, static_cast<std::size_t>(question.place)));
    case Question::Kind::kIsFused:
      return one(inputs.is_fused());
  }
  return std::nullopt;
}

ReleaseSet SearchMemo::result(const InputFacts& inputs, const Search& search) {
  for (std::size_t at = 0; at < steps_.size();) {
    const Step& step = steps_[at];
    if (!step.question) return step.found;
    const auto next = step.next.find(ask(inputs, *step.question));
    at = next == step.next.end() ? steps_.size() : next->second;
  }

  const Recorder recorder(inputs);
  const ReleaseSet found = search(recorder);
  if (steps_.empty()) steps_.emplace_back();
  std::size_t at = 0;
  for (const auto& [question, answer] : recorder.exchanges()) {
    steps_[at].question = question;
    at = steps_[at].next.try_emplace(answer, steps_.size()).first->second;
    if (at == steps_.size()) steps_.emplace_back();
  }
  steps_[at].found = found;
  return found;
}

}  // namespace ophist::detail
