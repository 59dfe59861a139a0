#include "spec/values.h"

#include <unordered_set>

#include <fmt/core.h>

#include "diag/result.h"
#include "diag/suggest.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

using Kind = yaml::Node::Kind;
using Strings = std::vector<std::string>;

/// Slurm reads these as keywords wherever a name may stand.
bool is_reserved(std::string_view name) {
  return text::equal_ignoring_case(name, "all") || text::equal_ignoring_case(name, "default");
}

bool is_name_with(std::string_view others, std::string_view text) {
  return !text.empty() && text.size() <= limits::name_length && text::made_of(text, others) &&
         text.front() != '-' && text.front() != '.';
}

Parsed<std::string> parse_name(const std::string& text) {
  if (!is_name(text)) {
    return mistake(
        "bad-name", text::quote(text) + " cannot be a name",
        fmt::format("use up to {} letters, digits, '_', '-' and '.', not starting with '-' or '.'",
                    limits::name_length));
  }
  return text;
}

Parsed<Strings> parse_hosts(const std::string& text, Reader& reader) {
  auto hosts = hostlist::expand(text, reader.hosts_left);
  CW_TRY(hosts);
  if (const auto reserved = std::ranges::find_if(*hosts, is_reserved); reserved != hosts->end()) {
    return mistake("bad-name", text::quote(*reserved) + " is a keyword to Slurm",
                   "rename the host");
  }
  if (hosts->empty())
    return mistake("bad-host-range", "no host is named", "write a name or a range");
  reader.hosts_left -= hosts->size();
  return hosts;
}

Parsed<std::string> parse_setting_value(const std::string& text, const std::string& program) {
  // Slurm takes a quote as a plain character in a value that has no spaces and is not all in
  // quotes.
  const auto quotes = std::ranges::count(text, '"');
  const bool enclosed = quotes == 2 && text.starts_with('"') && text.ends_with('"');
  if (std::ranges::any_of(text, text::is_control) || enclosed || quotes % 2 != 0 ||
      (quotes > 0 && text.find(' ') != std::string::npos)) {
    return mistake("bad-value",
                   program + "'s files cannot hold a line break or a double quote in a value",
                   fmt::format("remove it; quotes are added where {} needs them", program));
  }
  return text;
}

std::optional<std::string> read_setting_value(const yaml::Node& node,
                                              const Codec<std::string>& part, Reader& reader) {
  Strings parts;
  for (const auto* element : elements(node)) {
    if (!part.read(*element, parts.emplace_back(), reader)) return std::nullopt;
  }
  return text::join(parts, ",");
}

}  // namespace

Codec<std::string> prose() {
  return scalar<std::string>({.title = "text"}, [](std::string_view text) -> Parsed<std::string> {
    auto line = text::join(text::words(text), " ");
    if (std::ranges::none_of(line, text::is_control)) return line;
    return mistake("bad-value", text::quote(line) + " holds a control character", "remove it");
  });
}

Codec<std::string> lines(const char* title) {
  return scalar<std::string>({.title = title}, [](std::string text) -> Parsed<std::string> {
    const auto is_stray = [](char c) { return text::is_control(c) && c != '\n' && c != '\t'; };
    if (std::ranges::none_of(text, is_stray)) return text;
    return mistake("bad-value", text::quote(text) + " holds a control character", "remove it");
  });
}

Codec<std::string> name() { return scalar<std::string>({.title = "name"}, parse_name); }

Codec<std::string> database_name() {
  return scalar<std::string>(
      {.title = "name"}, [](const std::string& text) { return parse_name(text).map(text::lower); });
}

bool is_name(std::string_view text) { return is_name_with("_-.", text); }
bool is_login_name(std::string_view text) { return is_name_with("_-.@", text); }
bool is_feature(std::string_view text) { return is_name_with("_-.:=+/@", text); }

Codec<std::string> partition_name() {
  return scalar<std::string>({.title = "name"}, [](const std::string& text) {
    return is_name_with("_-.+", text) ? text : parse_name(text);
  });
}

Codec<std::string> login_name() {
  return scalar<std::string>({.title = "name"}, [](const std::string& text) {
    return is_login_name(text) ? text : parse_name(text);
  });
}

Codec<std::string> feature() {
  return scalar<std::string>({.title = "name"}, [](const std::string& text) {
    return is_feature(text) ? text : parse_name(text);
  });
}

Codec<std::string> absolute_path() {
  return scalar<std::string>(
      {.title = "path", .pattern = "^/"}, [](std::string text) -> Parsed<std::string> {
        if (text.starts_with('/') && text::made_of(text, "/_-.+@:")) return text;
        return mistake("bad-value", text::quote(text) + " is not a plain absolute path",
                       "start with '/', and use only letters, digits and _ - . + @ :");
      });
}

Codec<std::string> dns_name() {
  return scalar<std::string>({.title = "DNS name"}, [](std::string text) -> Parsed<std::string> {
    const bool valid = std::ranges::all_of(text::split(text, '.'), [](const std::string& label) {
      return !label.empty() && label.size() <= hostlist::longest_name && text::made_of(label, "-");
    });
    if (valid) return text;
    return mistake("bad-name", text::quote(text) + " is not a DNS name",
                   "use letters, digits and '-', with dots between the parts");
  });
}

Codec<Strings> names(const Codec<std::string>& item) {
  return {
      share({.kind = Shape::Kind::list, .item = item.shape}),
      [item](const yaml::Node& node, Strings& out, Reader& reader) {
        std::unordered_set<std::string> seen;
        for (const auto* element : elements(node)) {
          for (auto& word : hostlist::items(reader.scalar(*element, *item.shape).value_or(""))) {
            std::string value;
            const bool read =
                item.read({Kind::scalar, element->span, std::move(word)}, value, reader);
            if (read && seen.insert(value).second) out.push_back(std::move(value));
          }
        }
        return true;
      }};
}

Codec<Strings> hosts() {
  const auto range = scalar<Strings>({.title = "host range"}, parse_hosts);
  return {share({.kind = Shape::Kind::list, .item = range.shape}),
          [range](const yaml::Node& node, Strings& out, Reader& reader) {
            // An empty list is read as one empty range, to be reported as that.
            const yaml::Node nothing{Kind::scalar, node.span};
            const bool empty = node.kind == Kind::sequence && node.items.empty();
            for (const auto* element : elements(empty ? nothing : node)) {
              Strings expanded;
              if (!range.read(*element, expanded, reader)) {
                out.clear();
                return false;
              }
              std::ranges::move(expanded, std::back_inserter(out));
            }
            return true;
          }};
}

Codec<Settings> settings(const std::string& program, const std::string& example) {
  const auto part = scalar<std::string>({.title = "text"}, [=](const std::string& text) {
    return parse_setting_value(text, program);
  });
  const auto value = share({.kind = Shape::Kind::list, .item = part.shape});
  const auto shape =
      share({.kind = Shape::Kind::dictionary, .title = program + " settings", .item = value});
  return {shape, [=](const yaml::Node& node, Settings& out, Reader& reader) {
            if (!reader.expect_mapping(node, *shape, limits::settings)) return false;
            std::unordered_map<std::string, const yaml::Node*> seen;
            for (const auto& entry : node.entries) {
              const auto& key = entry.key->text;
              if (key.empty() || key.size() > limits::name_length || !text::made_of(key, "_") ||
                  !text::is_letter(key.front())) {
                reader.report_key(
                    *entry.key, key,
                    {"bad-name",
                     fmt::format("{} cannot be one of {}'s keys", text::quote(key), program),
                     fmt::format("write one key and its value, as in '{}'", example)});
              } else if (const auto [earlier, is_new] = seen.emplace(text::lower(key), entry.key);
                         !is_new) {
                reader.report_duplicate(*entry.key, *earlier->second);
              } else {
                reader.within(key, [&] {
                  if (auto text = read_setting_value(*entry.value, part, reader))
                    out.push_back({key, *text});
                });
              }
            }
            return true;
          }};
}

Codec<bool> flag() {
  return scalar<bool>({.kind = Shape::Kind::boolean, .title = "true or false"},
                      [](std::string_view text) -> Parsed<bool> {
                        const auto word = text::lower(text);
                        if (word == "true" || word == "yes" || word == "on") return true;
                        if (word == "false" || word == "no" || word == "off") return false;
                        return mistake("bad-value",
                                       text::quote(text) + " is neither true nor false",
                                       "write true or false");
                      });
}

Codec<int> integer(int minimum, int maximum) {
  const Shape shape{.kind = Shape::Kind::integer,
                    .title = "whole number",
                    .minimum = minimum,
                    .maximum = maximum};
  return scalar<int>(shape, [=](std::string_view text) -> Parsed<int> {
    const auto value = parse_count(text);
    if (value && *value >= minimum && *value <= maximum) return static_cast<int>(*value);
    return mistake("bad-value",
                   value ? text::quote(text) + " is out of range" : value.error().message,
                   fmt::format("write a whole number from {} to {}", minimum, maximum));
  });
}

Codec<double> number() {
  return scalar<double>({.kind = Shape::Kind::number, .title = "number"}, parse_number);
}

Codec<Bytes> bytes() {
  return scalar<Bytes>({.title = "size", .pattern = "^[0-9.,_]+ ?([KkMmGgTtPp][Ii]?)?[Bb]$"},
                       parse_bytes);
}

Codec<DataRate> data_rate() { return scalar<DataRate>({.title = "speed"}, parse_data_rate); }

Codec<Duration> duration() { return scalar<Duration>({.title = "time"}, parse_duration); }

Codec<Duration> finite_duration() {
  return scalar<Duration>({.title = "time"}, [](std::string_view text) -> Parsed<Duration> {
    auto value = parse_duration(text);
    if (!value || !value->is_unlimited()) return value;
    return mistake("bad-value", "this time cannot be unlimited", "write a length, such as 7d");
  });
}

Codec<Date> date() { return scalar<Date>({.title = "date"}, parse_date); }
Codec<Ipv4> address() { return scalar<Ipv4>({.title = "address"}, parse_address); }
Codec<Subnet> subnet() { return scalar<Subnet>({.title = "subnet"}, parse_subnet); }

Parsed<std::size_t> choose(std::string_view text, const Strings& choices) {
  const auto found = std::ranges::find(choices, canonical_key(text), canonical_key);
  if (found != choices.end()) return found - choices.begin();
  return mistake("bad-value",
                 fmt::format("{} is not {}", text::quote(text), text::series(choices, "or")),
                 suggest(text, choices, "choose one of them"));
}

Codec<std::string> one_of(const Strings& words) {
  return scalar<std::string>({.title = "choice", .choices = words}, [=](std::string_view text) {
    return choose(text, words).map([&](std::size_t index) { return words[index]; });
  });
}

Multiple split_multiple(std::string_view text) {
  const auto digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const auto rest = text::trim(text.substr(digits));
  for (const std::string_view times : {"x", "X", "*", "\u00d7"}) {
    if (text::lower(rest).starts_with("xeon")) break;
    if (digits > 0 && digits <= 4 && rest.starts_with(times) && rest.size() > times.size()) {
      return {static_cast<int>(text::whole_number(text.substr(0, digits)).value_or(0)),
              std::string(text::trim(rest.substr(times.size())))};
    }
  }
  return {std::nullopt, std::string(text)};
}

}  // namespace cw::spec
