#include "cli/completion.h"

#include <fmt/core.h>

#include "text/shell.h"
#include "text/text.h"

namespace cw::cli {
namespace {

/// What a shell may offer for a value.
struct Offer {
  std::string words;  ///< With spaces between.
  bool files = false;
  bool directories = false;
};

Offer offer_for(const Entry& top, const Entry& entry, const Parameter& parameter) {
  if (&entry == top.find("help") && !parameter.place.empty())
    return {text::join(top.command_names(), " ")};
  if (!parameter.choices.empty()) return {text::join(parameter.choices, " ")};
  return {.files = parameter.value == "FILE", .directories = parameter.value == "DIR"};
}

/// For a shell that does not count the positional words.
Offer offer_for_places(const Entry& top, const Entry& entry) {
  Offer all{text::join(entry.command_names(), " ")};
  for (const auto& each : entry.parameters) {
    if (each.place.empty()) continue;
    const auto offer = offer_for(top, entry, each);
    all = {all.words + offer.words, all.files || offer.files, all.directories || offer.directories};
  }
  return all;
}

std::string bash_case(const std::string& key, const Offer& offer, bool with_commas = false) {
  const auto* paths = offer.files ? " paths=default" : (offer.directories ? " paths=dirnames" : "");
  return fmt::format("    '{}') words='{}'{}{} ;;\n", key, offer.words, paths,
                     with_commas ? " commas=yes" : "");
}

std::string zsh_value(const Parameter& parameter, const Offer& offer) {
  // A space shows the value's name, and would stop an option in its place from being completed.
  std::string action = parameter.place.empty() ? " " : "()";
  if (offer.files) action = "_files";
  if (offer.directories) action = "_files -/";
  if (!offer.words.empty())
    action = parameter.with_commas ? "_values -s , value " + offer.words : "(" + offer.words + ")";
  return fmt::format(":{}:{}", parameter.value, action);
}

std::string zsh_function(const Entry& entry) {
  return '_' + text::replace_all(entry.path, " ", "_");
}

std::vector<std::string> zsh_specs(const Entry& top, const Entry& entry) {
  std::vector<std::string> specs;
  for (const auto& each : entry.parameters) {
    const auto value = each.value.empty() ? "" : zsh_value(each, offer_for(top, entry, each));
    const auto* repeats = each.repeats ? "*" : "";
    const auto help = text::replace_all(text::replace_all(each.help, "[", "\\["), "]", "\\]");
    if (!each.place.empty()) specs.push_back(repeats + value);
    for (const auto& flag : each.flags) {
      const auto* joint = flag.starts_with("--") ? "=" : "+";
      specs.push_back(
          fmt::format("{}{}{}[{}]{}", repeats, flag, value.empty() ? "" : joint, help, value));
    }
  }
  return specs;
}

std::string zsh_definition(const Entry& top, const Entry& entry) {
  std::string arguments;
  for (const auto& spec : zsh_specs(top, entry)) arguments += " \\\n    " + text::shell_word(spec);
  if (entry.commands.empty())
    return fmt::format("{}() {{\n  _arguments -S{}\n}}\n\n", zsh_function(entry), arguments);
  std::string commands;
  for (const auto& each : entry.commands)
    commands += "\n    " + text::shell_word(each.name() + ':' + each.summary);
  return fmt::format(R"({0}() {{
  local context state state_descr line
  local -A opt_args
  local -a known=({1})
  _arguments{2} \
    ': :->command' '*:: :->rest' && return
  case $state in
    command) _describe command known ;;
    rest) (($+functions[{0}_$words[1]])) && {0}_$words[1] ;;
  esac
}}

)",
                     zsh_function(entry), commands, arguments);
}

std::string fish_word(const std::string& text) {
  return '\'' + text::replace_all(text::replace_all(text, "\\", "\\\\"), "'", "\\'") + '\'';
}

std::string fish_values(const Offer& offer, bool with_commas = false) {
  if (offer.files) return " -F";
  if (offer.directories) return " -f -a '(__fish_complete_directories)'";
  if (with_commas && !offer.words.empty())
    return fmt::format(" -f -a '(__fish_append , {})'", offer.words);
  return offer.words.empty() ? " -f" : fmt::format(" -f -a '{}'", offer.words);
}

std::string fish_lines(const Entry& top, const Entry& entry) {
  const auto start =
      fmt::format("complete -c clusterwright -n '__clusterwright_is_at {}'", entry.path);
  std::string out;
  for (const auto& each : entry.commands)
    out += fmt::format("{} -f -a {} -d {}\n", start, each.name(), fish_word(each.summary));
  // With -F, files would be offered for the value of every option as well.
  if (const auto places = offer_for_places(top, entry); entry.commands.empty() && !places.files)
    out += start + fish_values(places) + '\n';
  for (const auto& each : entry.parameters) {
    if (each.flags.empty()) continue;
    out += start;
    for (const auto& flag : each.flags)
      out += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
    if (!each.value.empty())
      out += " -r" + fish_values(offer_for(top, entry, each), each.with_commas);
    out += fmt::format(" -d {}\n", fish_word(each.help));
  }
  return out;
}

}  // namespace

std::string bash_completion(const Entry& top) {
  std::string cases;
  for (const auto* entry : top.all()) {
    cases += bash_case(entry->path, offer_for_places(top, *entry)) +
             bash_case(entry->path + " -", {text::join(entry->flags(), " ")});
    for (const auto& each : entry->parameters) {
      if (each.value.empty()) continue;
      for (const auto& flag : each.flags)
        cases +=
            bash_case(entry->path + ' ' + flag, offer_for(top, *entry, each), each.with_commas);
    }
  }
  return fmt::format(
      R"(# Completion for bash, as 'clusterwright reference completion bash' prints it.
# shellcheck shell=bash

# What may follow a command, or an option of it; with -, the command's options.
_clusterwright_offer() {{
  words='' paths='' commas=''
  case $1 in
{}    *) return 1 ;;
  esac
}}

_clusterwright() {{
  local typed=$2 before=$3 at=clusterwright head='' word words paths commas
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    [[ $word == -- ]] && {{ compopt -o default; return; }}
    [[ $word != -* ]] && _clusterwright_offer "$at $word" && at+=" $word"
  done
  [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD - 2]}}
  if [[ $before != -?* ]] || ! _clusterwright_offer "$at $before"; then
    [[ $typed == -* ]] && at+=' -'
    _clusterwright_offer "$at"
  fi
  [[ $commas && $typed == *,* ]] && head=${{typed%,*}},
  [[ $paths ]] && compopt -o "$paths"
  mapfile -t COMPREPLY < <(compgen -P "$head" -W "$words" -- "${{typed#"$head"}}")
}}

complete -F _clusterwright clusterwright
)",
      cases);
}

std::string zsh_completion(const Entry& top) {
  std::string out =
      "#compdef clusterwright\n# As 'clusterwright reference completion zsh' prints it.\n\n";
  for (const auto* entry : top.all()) out += zsh_definition(top, *entry);
  return out + R"(# It is either loaded from $fpath at the first Tab, or read by 'source'.
if [[ $funcstack[1] == _clusterwright && $zsh_eval_context[-1] == loadautofunc ]]; then
  _clusterwright "$@"
else
  compdef _clusterwright clusterwright
fi
)";
}

std::string fish_completion(const Entry& top) {
  std::string paths;
  std::string lines;
  for (const auto* entry : top.all()) {
    paths += " \\\n            " + fish_word(entry->path);
    lines += '\n' + fish_lines(top, *entry);
  }
  return fmt::format(
      R"(# Completion for fish, as 'clusterwright reference completion fish' prints it.

function __clusterwright_is_at
    set -l at clusterwright
    for word in (commandline -opc)[2..-1]
        contains -- "$at $word"{}
        or break
        set at "$at $word"
    end
    test "$at" = "$argv"
end
{})",
      paths, lines);
}

}  // namespace cw::cli
