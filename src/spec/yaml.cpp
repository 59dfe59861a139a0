#include "spec/yaml.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>
#include <yaml.h>

#include "diag/result.h"
#include "spec/limits.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::yaml {
namespace {

namespace limits = spec::limits;
using Kind = Node::Kind;
using Step = tl::expected<void, Diagnostic>;

tl::unexpected<Diagnostic> problem(Span span, Code code, std::string message, std::string fix) {
  return tl::unexpected(Diagnostic{{code, std::move(message), std::move(fix)}, {}, span});
}

Span span_of(const yaml_mark_t& start, const yaml_mark_t& end) {
  const auto width =
      end.line == start.line && end.column > start.column ? end.column - start.column : 1;
  return {static_cast<int>(start.line + 1), static_cast<int>(start.column + 1),
          static_cast<int>(width)};
}

std::string text_of(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

/// How much has been read, with each alias counted as a copy.
struct Weight {
  std::size_t values = 0;
  std::size_t bytes = 0;
};

/// Builds the tree from libyaml's events.
class Builder {
 public:
  explicit Builder(Document& document) : document_(&document) {}

  Step take(const yaml_event_t& event) {
    const auto span = span_of(event.start_mark, event.end_mark);
    switch (event.type) {
      case YAML_SCALAR_EVENT:
        CW_TRY(open(Kind::scalar, span, event.data.scalar.anchor, event.data.scalar.tag));
        set_scalar(event);
        return close();
      case YAML_SEQUENCE_START_EVENT:
        return open(Kind::sequence, span, event.data.sequence_start.anchor,
                    event.data.sequence_start.tag);
      case YAML_MAPPING_START_EVENT:
        return open(Kind::mapping, span, event.data.mapping_start.anchor,
                    event.data.mapping_start.tag);
      case YAML_SEQUENCE_END_EVENT:
      case YAML_MAPPING_END_EVENT:
        return close();
      case YAML_ALIAS_EVENT:
        return alias(text_of(event.data.alias.anchor), span);
      default:
        return {};
    }
  }

 private:
  struct Open {
    Node* node;
    std::string anchor;
    Weight before;
  };

  struct Anchored {
    const Node* node;
    Weight weight;
  };

  Step open(Kind kind, Span span, const yaml_char_t* anchor, const yaml_char_t* tag) {
    if (tag != nullptr && text_of(tag) != YAML_STR_TAG) {
      return problem(span, "syntax", "YAML tags have no meaning in a cluster file",
                     "remove the tag, or put the value in quotes");
    }
    if (stack_.size() >= limits::depth) {
      return problem(span, "over-limit",
                     fmt::format("the file is nested more than {} deep", limits::depth),
                     "look for a bracket that is never closed");
    }
    stack_.push_back({&document_->nodes.emplace_back(Node{kind, span}), text_of(anchor), total_});
    ++total_.values;
    return {};
  }

  void set_scalar(const yaml_event_t& event) {
    auto& node = *stack_.back().node;
    node.text.assign(reinterpret_cast<const char*>(event.data.scalar.value),
                     event.data.scalar.length);
    total_.bytes += node.text.size();
    const bool plain = event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (plain && (node.text.empty() || node.text == "~" || node.text == "null"))
      node.kind = Kind::null;
  }

  Step close() {
    const auto [node, anchor, before] = std::move(stack_.back());
    stack_.pop_back();
    if (node->kind == Kind::mapping) CW_TRY(pair_up(*node));
    if (!anchor.empty()) {
      anchors_[anchor] = {node, {total_.values - before.values, total_.bytes - before.bytes}};
    }
    return attach(*node, node->span);
  }

  Step alias(const std::string& name, Span span) {
    const auto found = anchors_.find(name);
    if (found == anchors_.end()) {
      return problem(span, "syntax", "no finished anchor is named " + text::quote(name),
                     "mark an earlier value with &, or put this value in quotes");
    }
    total_.values += found->second.weight.values;
    total_.bytes += found->second.weight.bytes;
    return attach(*found->second.node, span);
  }

  Step attach(const Node& node, Span span) {
    if (total_.values > limits::values || total_.bytes > limits::text_bytes) {
      return problem(span, "over-limit",
                     fmt::format("with its aliases expanded, the file passes {} values or {} MiB",
                                 text::grouped(limits::values), limits::text_bytes >> 20),
                     "look for aliases that repeat other aliases");
    }
    if (!stack_.empty()) {
      stack_.back().node->items.push_back(&node);
    } else if (node.kind != Kind::null) {
      if (document_->root != nullptr) {
        return problem(span, "syntax", "a second YAML document starts here",
                       "remove the '---' line above, or keep one cluster to a file");
      }
      document_->root = &node;
    }
    return {};
  }

  /// Turns a mapping's keys and values, which arrive in turn, into its entries.
  static Step pair_up(Node& mapping) {
    std::vector<const Node*> merged;
    for (std::size_t i = 0; i + 1 < mapping.items.size(); i += 2) {
      const Entry entry{mapping.items[i], mapping.items[i + 1]};
      if (entry.key->kind == Kind::sequence || entry.key->kind == Kind::mapping) {
        return problem(entry.key->span, "syntax", "a key must be plain text", "put it in quotes");
      }
      if (entry.key->text != "<<") {
        mapping.entries.push_back(entry);
      } else if (entry.value->kind == Kind::sequence) {
        std::ranges::copy(entry.value->items, std::back_inserter(merged));
      } else {
        merged.push_back(entry.value);
      }
    }
    mapping.items = std::vector<const Node*>();
    return merged.empty() ? Step{} : merge(mapping, merged);
  }

  static Step merge(Node& mapping, const std::vector<const Node*>& sources) {
    std::unordered_set<std::string_view> keys;
    for (const auto& entry : mapping.entries) keys.insert(entry.key->text);
    for (const auto* source : sources) {
      if (source->kind != Kind::mapping) {
        return problem(source->span, "syntax", "only a mapping can be merged with <<",
                       "write <<: *name, where &name marks a mapping");
      }
      for (const auto& entry : source->entries) {
        if (keys.insert(entry.key->text).second) mapping.entries.push_back(entry);
      }
    }
    return {};
  }

  Document* document_;
  std::vector<Open> stack_;
  std::unordered_map<std::string, Anchored> anchors_;
  Weight total_;
};

/// The character that the parser stopped at, or 0 at the end of the text.
char character_at(std::string_view text, const yaml_mark_t& mark) {
  for (std::size_t line = 0; line < mark.line; ++line) {
    const auto end = text.find('\n');
    if (end == std::string_view::npos) return 0;
    text.remove_prefix(end + 1);
  }
  return mark.column < text.size() ? text[mark.column] : '\0';
}

tl::unexpected<Diagnostic> parser_problem(const yaml_parser_t& parser, std::string_view text) {
  const std::string what = parser.problem == nullptr ? "out of memory" : parser.problem;
  if (parser.error == YAML_READER_ERROR) {
    const auto before = text.substr(0, parser.problem_offset);
    const Span span{static_cast<int>(std::ranges::count(before, '\n') + 1),
                    static_cast<int>(before.size() - (before.rfind('\n') + 1) + 1)};
    return problem(span, "syntax", "this is not UTF-8 text: " + what,
                   "check that this is the right file, and save it as UTF-8");
  }
  const auto span = span_of(parser.problem_mark, parser.problem_mark);
  const auto context = span_of(parser.context_mark, parser.context_mark);
  const char found = character_at(text, parser.problem_mark);
  if (found == '\t' || what.find("tab character") != std::string::npos) {
    return problem(span, "syntax", "YAML does not allow a tab here", "indent with spaces");
  }
  if (found == '`') {
    return problem(span, "syntax", "YAML does not allow a backtick here",
                   "remove any ``` lines that were pasted with the text");
  }
  if (parser.context == nullptr) {
    return problem(span, "syntax", what, "check the indentation, and put text with ': ' in quotes");
  }
  const auto message =
      fmt::format("{} {} that starts on line {}", what, parser.context, context.line);
  if (found == '[') {
    return problem(span, "syntax", message,
                   "inside { } or [ ], put a host range in quotes: \"node[01-08]\"");
  }
  if (found == 0) {
    return problem(context, "syntax", message, "close it, or see whether the file was cut short");
  }
  return problem(span, "syntax", message, "check the indentation, quotes and brackets");
}

}  // namespace

tl::expected<std::unique_ptr<Document>, Diagnostic> parse(std::string_view text) {
  if (text.size() > limits::file_bytes) {
    return problem({}, "over-limit",
                   fmt::format("the file is larger than {} MiB", limits::file_bytes >> 20),
                   "check that this is the right file");
  }
  // Text pasted from a web page or a word processor brings no-break spaces with it.
  const auto plain = text::replace_all(text, "\u00a0", " ");
  yaml_parser_t parser{};
  yaml_parser_initialize(&parser);
  const std::unique_ptr<yaml_parser_t, void (*)(yaml_parser_t*)> owner(&parser, yaml_parser_delete);
  yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(plain.data()),
                               plain.size());

  auto document = std::make_unique<Document>();
  Builder builder(*document);
  for (bool more = true; more;) {
    yaml_event_t event{};
    if (yaml_parser_parse(&parser, &event) == 0) return parser_problem(parser, plain);
    const auto step = builder.take(event);
    more = event.type != YAML_STREAM_END_EVENT;
    yaml_event_delete(&event);
    CW_TRY(step);
  }
  return document;
}

}  // namespace cw::yaml
