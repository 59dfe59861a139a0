#include "spec/spec.h"

#include <fmt/core.h>

#include "spec/built_in.h"
#include "spec/fields.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

using Kind = yaml::Node::Kind;

const yaml::Node* find_item(const yaml::Node& sequence, const std::string& name) {
  for (std::size_t i = 0; i < sequence.items.size(); ++i) {
    const auto* item = sequence.items[i];
    const auto label = item->kind == Kind::mapping ? std::to_string(i) : item->text;
    if (text::equal_ignoring_case(label, name)) return item;
  }
  return nullptr;
}

/// What makes the rest of the file not worth reading.
std::optional<Diagnostic> refusal(const yaml::Node* root) {
  if (root == nullptr) {
    return Diagnostic{{"syntax", "the file is empty", "start one with 'clusterwright init'"}};
  }
  if (root->kind != Kind::mapping) {
    return Diagnostic{{"syntax", "this is not a cluster file, which is made of keys and values",
                       "start one with 'clusterwright init'"},
                      {},
                      root->span};
  }
  const auto* format = find_entry(*root, "format");
  if (format != nullptr && text::whole_number(format->value->text).value_or(0) > current_format) {
    return Diagnostic{{"unsupported-format",
                       fmt::format("format {} is newer than this release, which reads format {}",
                                   format->value->text, current_format),
                       "upgrade Clusterwright"},
                      {},
                      format->value->span};
  }
  return std::nullopt;
}

}  // namespace

Spec::Spec(std::string_view text) {
  auto document = yaml::parse(text);
  if (const auto stop = document ? refusal((*document)->root) : document.error()) {
    diagnostics.add(*stop);
    return;
  }
  document_ = std::move(*document);
  auto& filled = cluster.emplace();
  const auto parts = built_in_parts_for(text);
  Reader reader(filled, parts);
  static const auto fields = cluster_fields();
  fields.read(*document_->root, filled, reader);
  faulty_ = std::move(reader.faulty);

  diagnostics.merge(reader.diagnostics, [&](Diagnostic& diagnostic) {
    // A mapping starts at its first key. What it lacks is better shown at its own.
    if (diagnostic.code.name() == "missing-key") diagnostic.span = locate(diagnostic.path);
    return true;
  });
}

void Spec::add_findings(const Diagnostics& findings) {
  diagnostics.merge(findings, [&](Diagnostic& diagnostic) {
    for (auto path = diagnostic.path; !path.empty(); path.pop_back()) {
      if (faulty_.contains(path)) return false;
    }
    diagnostic.span = locate(diagnostic.path);
    return true;
  });
}

Span Spec::locate(const KeyPath& path) const {
  const auto* node = document_->root;
  auto key_span = node->span;
  // A step that matches nothing is passed over, since a shorthand leaves out keys.
  for (const auto& step : path) {
    if (step == key_itself) return key_span;
    if (const auto* entry = find_entry(*node, step)) {
      key_span = entry->key->span;
      node = entry->value;
    } else if (const auto* item = find_item(*node, step)) {
      key_span = item->span;
      node = item;
    } else if (node->kind == Kind::mapping && !text::whole_number(step)) {
      break;
    }
  }
  return node->kind == Kind::scalar ? node->span : key_span;
}

}  // namespace cw::spec
