#include "spec/edit.h"

#include <algorithm>
#include <span>

#include "spec/reader.h"
#include "spec/yaml.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

using yaml::Entry;
using yaml::Node;
using Kind = Node::Kind;
using Keys = std::span<const std::string>;

constexpr auto npos = std::string::npos;
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

std::string scalar_text(const std::string& value) {
  if (!value.empty() && text::is_alphanumeric(value.front()) && text::made_of(value, "_-./ "))
    return value;
  auto escaped = text::replace_all(text::replace_all(value, "\\", "\\\\"), "\"", "\\\"");
  return fmt::format("\"{}\"", text::replace_all(escaped, "\n", "\\n"));
}

/// A copy on one line.
std::string flow_text(const Node& node) {
  if (node.kind == Kind::null) return "null";
  if (node.kind == Kind::scalar) return scalar_text(node.text);
  std::vector<std::string> parts;
  parts.reserve(node.items.size() + node.entries.size());
  for (const auto* item : node.items) parts.push_back(flow_text(*item));
  for (const auto& [key, value] : node.entries)
    parts.push_back(fmt::format("{}: {}", scalar_text(key->text), flow_text(*value)));
  const auto inner = text::join(parts, ", ");
  return node.kind == Kind::sequence ? "[" + inner + "]" : "{" + inner + "}";
}

/// "{a: {b: value}}".
std::string nested(Keys keys, const std::string& value) {
  if (keys.empty()) return value;
  return fmt::format("{{{}: {}}}", scalar_text(keys.front()), nested(keys.subspan(1), value));
}

/// An anchor stands before its aliases, so what they lend starts before the place it is lent to.
bool is_lent(const Node& node, const Node& place) {
  return std::pair(node.span.line, node.span.column) <
         std::pair(place.span.line, place.span.column);
}

/// Makes one change to a text, after which the spans that it was given no longer hold.
class Editor {
 public:
  enum class Step : std::uint8_t { done, copied, stuck };

  explicit Editor(std::string& text)
      : text_(text), line_end_(text.find("\r\n") == npos ? "\n" : "\r\n") {}

  Step set(const Node& mapping, Keys keys, const Edit& edit) {
    const auto* entry = find_entry(mapping, keys.front());
    const auto rest = keys.subspan(1);
    if (entry == nullptr) {
      if (!edit.option.empty()) return Step::stuck;
      add(mapping, keys.front(), nested(rest, edit.value));
      return Step::done;
    }
    const auto& value = *entry->value;
    if (is_lent(*entry->key, mapping)) {
      add(mapping, entry->key->text, flow_text(value));
      return Step::copied;
    }
    if (is_lent(value, *entry->key)) return copy_alias(*entry);
    if (value.kind == Kind::mapping) return rest.empty() ? Step::stuck : set(value, rest, edit);
    if (!edit.option.empty()) return set_option(value, edit);
    if (value.kind == Kind::sequence) return Step::stuck;
    replace(value, nested(rest, edit.value));
    return Step::done;
  }

 private:
  [[nodiscard]] std::size_t next_line(std::size_t at) const {
    return std::min(text_.find('\n', at), text_.size() - 1) + 1;
  }

  /// Spans count characters, and not bytes.
  [[nodiscard]] std::size_t offset(int line, int column) const {
    std::size_t at = text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
    for (; line > 1; --line) at = next_line(at);
    const auto characters =
        text::characters(std::string_view(text_).substr(at, next_line(at) - at));
    for (int i = 0; i + 1 < column && i < std::ssize(characters); ++i) at += characters[i].size();
    return at;
  }

  [[nodiscard]] std::size_t start(const Node& node) const {
    return offset(node.span.line, node.span.column);
  }
  [[nodiscard]] std::size_t end(const Node& node) const {
    return offset(node.span.line, node.span.column + node.span.width);
  }

  void replace(const Node& scalar, const std::string& value) {
    const auto at = start(scalar);
    if (scalar.kind == Kind::null && scalar.text.empty()) {
      text_.insert(at, " " + value);
    } else {
      text_.replace(at, end(scalar) - at, value);
    }
  }

  Step copy_alias(const Entry& entry) {
    const auto at = text_.find('*', end(*entry.key));
    if (at == npos) return Step::stuck;
    text_.replace(at, text_.find_first_of(" \t\r\n,}", at) - at, flow_text(*entry.value));
    return Step::copied;
  }

  Step set_option(const Node& value, const Edit& edit) {
    const auto name = text::lower(edit.option) + "=";
    const auto has_it = [&](const Node* node) {
      return text::lower(node->text).find(name) != npos;
    };
    const auto item = std::ranges::find_if(value.items, has_it);
    const auto& holder = item == value.items.end() ? value : **item;
    const auto found = text::lower(text_).find(name, start(holder));
    if (!has_it(&holder) || found == npos) return Step::stuck;
    const auto at = found + name.size();
    text_.replace(at, text_.find_first_not_of("0123456789", at) - at, edit.value);
    return Step::done;
  }

  void add(const Node& mapping, const std::string& key, const std::string& value) {
    const Entry* last = nullptr;
    for (const auto& entry : mapping.entries) {
      if (!is_lent(*entry.key, mapping)) last = &entry;
    }
    const auto entry = fmt::format("{}: {}", scalar_text(key), value);
    if (text_[end(mapping) - 1] == '{') {
      add_to_flow(mapping, last, entry);
    } else {
      add_to_block(last == nullptr ? mapping : *last->key, entry);
    }
  }

  /// Only a scalar's span says where it ends. After anything else, the new entry goes first.
  void add_to_flow(const Node& mapping, const Entry* last, const std::string& entry) {
    if (last != nullptr && last->value->kind == Kind::scalar &&
        !is_lent(*last->value, *last->key)) {
      text_.insert(end(*last->value), ", " + entry);
    } else {
      const auto next = text_.find_first_not_of(" \t\r\n", end(mapping));
      text_.insert(end(mapping), text_.at(next) == '}' ? entry : entry + ", ");
    }
  }

  void add_to_block(const Node& last_key, const std::string& entry) {
    const auto indent = static_cast<std::size_t>(last_key.span.column - 1);
    const auto at = end_of_block(start(last_key), indent);
    const auto line = std::string(indent, ' ') + entry + line_end_;
    const bool follows_break = text_[at - 1] == '\n';
    text_.insert(at, follows_break ? line : line_end_ + line);
  }

  /// Comments and blank lines after a block belong to what follows, unless they are indented.
  [[nodiscard]] std::size_t end_of_block(std::size_t inside, std::size_t indent) const {
    auto block_end = next_line(inside);
    for (auto at = block_end; at < text_.size(); at = next_line(at)) {
      const auto line = std::string_view(text_).substr(at, next_line(at) - at);
      const auto depth = line.find_first_not_of(" \t\r\n");
      if (depth == npos || (line[depth] == '#' && depth <= indent)) continue;
      const bool closes_flow = line[depth] == '}' || line[depth] == ']';
      if ((depth < indent && !closes_flow) || line.starts_with("---") || line.starts_with("..."))
        break;
      block_end = next_line(at);
    }
    return block_end;
  }

  std::string& text_;
  std::string line_end_;
};

}  // namespace

Result<std::string> edited(std::string text, const Edit& edit) {
  // Each copy makes one more key of the path the file's own.
  for (std::size_t copies = 0; copies <= edit.path.size(); ++copies) {
    const auto document = yaml::parse(text);
    const auto* root = document ? (*document)->root : nullptr;
    if (root == nullptr || root->kind != Kind::mapping) break;
    const auto step = Editor(text).set(*root, edit.path, edit);
    if (step == Editor::Step::done) return text;
    if (step == Editor::Step::stuck) break;
  }
  return failure("{} is written in a way that cannot be edited",
                 text::quote(text::join(edit.path, ".")));
}

}  // namespace cw::spec
