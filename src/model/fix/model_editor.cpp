#include "model/fix/model_editor.hpp"

#include <utility>

#include "message/decode.hpp"
#include "message/printer.hpp"
#include "model/fix/fields.hpp"
#include "model/fix/wire_encoder.hpp"
#include "ophist/pbtxt/editor.hpp"
#include "proto/wire_edit.hpp"

namespace ophist::detail {
namespace {

class BinaryModelEditor final : public ModelEditor {
 public:
  explicit BinaryModelEditor(std::string_view bytes) : edit_(bytes) {
    static_assert(kRoot == WireEdit::kWhole);
  }

  Spots find(Spot message, const Field& field) override {
    return edit_.find(message, field.number);
  }
  [[nodiscard]] std::string_view string_at(Spot spot) const override {
    return edit_.contents(spot);
  }
  void remove(Spot spot) override { edit_.remove(spot); }
  void remove_entries(Spot message, const Field& map, const KeyTest& goes) override {
    for (const Spot entry : find(message, map)) {
      if (goes(string_in(entry, field::kKey))) remove(entry);
    }
  }

 private:
  void place(Placing placing, Spot spot, const Field& field, Blob value) override {
    std::string bytes;
    append_encoded(bytes, field, value);
    if (placing == Placing::kInside) return edit_.append(spot, bytes);
    edit_.insert_before(spot, bytes);
    if (placing == Placing::kInstead) edit_.remove(spot);
  }

  [[nodiscard]] Result<std::string> edited() const override { return edit_.bytes(); }

  WireEdit edit_;
};

class TextModelEditor final : public ModelEditor {
 public:
  explicit TextModelEditor(pbtxt::Document document)
      : document_(std::move(document)), editor_(document_), fields_{document_.root()} {}

  Spots find(Spot message, const Field& field) override {
    Spots spots;
    for (const pbtxt::Fields found : fields_[message][field.name]) {
      spots.push_back(fields_.size());
      fields_.push_back(found);
    }
    return spots;
  }

  [[nodiscard]] std::string_view string_at(Spot spot) const override {
    return fields_[spot].value().text;
  }

  void remove(Spot spot) override { note(editor_.remove(fields_[spot])); }
  void remove_entries(Spot message, const Field& map, const KeyTest& goes) override {
    for (const pbtxt::Fields entry : fields_[message][map.name]) {
      std::string_view key;
      for (const pbtxt::Fields each : entry[field::kKey.name]) key = each.value().text;
      if (goes(key)) note(editor_.remove(entry));
    }
  }

 private:
  static pbtxt::Literal as_text(const Field& field, Blob value) {
    if (!field.is_message()) return value.text();
    Printer printer;
    printer.fields(*field.message, value);
    return pbtxt::Literal::message(printer.take());
  }

  void place(Placing placing, Spot spot, const Field& field, Blob value) override {
    const pbtxt::Literal text = as_text(field, value);
    switch (placing) {
      case Placing::kInstead:
        return note(editor_.set(fields_[spot], text));
      case Placing::kBefore:
        return note(editor_.insert_before(fields_[spot], field.name, text));
      case Placing::kInside:
        return note(editor_.add(fields_[spot], field.name, text));
    }
  }

  [[nodiscard]] Result<std::string> edited() const override { return editor_.text(); }

  pbtxt::Document document_;
  pbtxt::Editor editor_;
  std::vector<pbtxt::Fields> fields_;  // By Spot.
};

}  // namespace

std::unique_ptr<ModelEditor> ModelEditor::of_binary(std::string_view bytes) {
  return std::make_unique<BinaryModelEditor>(bytes);
}

Result<std::unique_ptr<ModelEditor>> ModelEditor::of_text(std::string_view text,
                                                          std::string_view name) {
  Result<pbtxt::Document> document = pbtxt::Document::borrow(text, name);
  if (!document) return document.error();
  return std::unique_ptr<ModelEditor>(std::make_unique<TextModelEditor>(*std::move(document)));
}

ModelEditor::Spots ModelEditor::find_in(const Spots& parts, const Field& field) {
  Spots all;
  for (const Spot part : parts) {
    const Spots found = find(part, field);
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

std::string_view ModelEditor::string_in(Spot message, const Field& field) {
  const Spots found = find(message, field);
  return found.empty() ? std::string_view() : string_at(found.back());
}

void ModelEditor::set(Spot spot, const Field& field, std::string_view value) {
  decode_and_place(Placing::kInstead, spot, field, value);
}

void ModelEditor::insert_before(Spot sibling, const Field& field, std::string_view value) {
  decode_and_place(Placing::kBefore, sibling, field, value);
}

void ModelEditor::add(Spot message, const Field& field, std::string_view value) {
  decode_and_place(Placing::kInside, message, field, value);
}

void ModelEditor::decode_and_place(Placing placing, Spot spot, const Field& field,
                                   std::string_view value) {
  Builder builder(value.size());
  const Result<Ref> ref = field.is_message()
                              ? decode_text(*field.message, value, field.name, builder)
                              : builder.bytes(value);
  if (!ref) return note(ref.error());
  place(placing, spot, field, builder.blob(*ref));
}

void ModelEditor::note(Status status) {
  if (!status && !error_) error_ = std::move(status).error();
}

Result<std::string> ModelEditor::bytes() const { return error_ ? *error_ : edited(); }

}  // namespace ophist::detail
