// Options and directives that do not do what they seem to, and what the prediction leaves out.
#include <fmt/core.h>

#include "diag/suggest.h"
#include "explain/inquiry.h"
#include "slurm/request/constraint.h"
#include "text/prose.h"
#include "text/shell.h"
#include "text/text.h"

namespace cw::explain {
namespace {

/// Whether a line reads as "#SBATCH -..." to a person. "##SBATCH" is how people switch one off.
bool looks_like_directive(std::string_view line) {
  auto rest = text::trim(line);
  if (rest.starts_with("##") || rest.starts_with("# #")) return false;
  rest.remove_prefix(std::min(rest.find_first_not_of("#!$ \t"), rest.size()));
  const auto words = text::words(rest);
  if (words.size() < 2 || !words[1].starts_with('-')) return false;
  // In lower case after a space, or with no '#', it is the command or a remark about it.
  const bool is_command = words[0] == "sbatch" && !text::trim(line).starts_with("#sbatch");
  return !is_command &&
         (text::trim(line).starts_with('#') ? nearest(words[0], {"SBATCH"}).has_value()
                                            : words[0] == "SBATCH");
}

bool is_refused(const Inquiry& inquiry, const slurm::Option& option) {
  return std::ranges::any_of(inquiry.result.diagnostics.sorted(), [&](const Diagnostic& each) {
    return each.code.severity() == Severity::error && each.span == option.place.span &&
           is_in_script(each) == option.place.in_script;
  });
}

void review_option(Inquiry& inquiry, const slurm::Option& option, const slurm::Option* last) {
  if (!option.one_dash.empty()) return;
  if (last != &option) {
    if (last->value != option.value && last->place.in_script == option.place.in_script)
      inquiry.report(option.place,
                     {"overridden-option",
                      fmt::format("the later {} replaces this", text::quote(last->spelling())),
                      "keep one of them"});
    return;
  }
  if (option.place.in_script && option.value.value_or("").find('$') != std::string::npos) {
    inquiry.report(
        option.place,
        {"literal-variable",
         fmt::format("sbatch expands no variable in a directive, so --{} is {} as it stands",
                     option.name, text::quote(option.value.value_or(""))),
         "write the value out, or give the option on the command line; in a file name, %j is the "
         "job, %x its name and %u the user"});
  }
  if (option.bearing == slurm::Bearing::none)
    inquiry.result.without_effect.push_back("--" + option.name);
  if (option.bearing == slurm::Bearing::unmodelled && !is_refused(inquiry, option)) {
    inquiry.report(
        option.place,
        {"unmodelled-option",
         fmt::format(
             "--{} can change whether, when or where the job runs, and the answer leaves it out",
             option.name),
         "read the answer as for the job without it"});
  }
}

}  // namespace

void review_directives(Inquiry& inquiry, std::string_view script, int first_command) {
  const auto lines = text::split(script, '\n');
  if (script.find("\r#SBATCH") != std::string_view::npos) {
    inquiry.report(
        inquiry.home,
        {"ignored-directive",
         R"(lines end in a bare carriage return (\r), so sbatch sees no directive after them)",
         R"(save it with Unix line ends, or run it through tr '\r' '\n')"});
  }
  const auto quoted = text::lines_in_here_documents(script);
  for (int number = 1; number <= std::ssize(lines); ++number) {
    const auto& line = lines[number - 1];
    const bool exact = line.starts_with("#SBATCH");
    const bool late = first_command > 0 && number > first_command;
    if ((exact ? !late : !looks_like_directive(line)) || quoted.contains(number)) continue;
    const slurm::Place place{{number, 1, static_cast<int>(text::characters(line).size())}, true};
    if (exact) {
      inquiry.report(place, {"ignored-directive",
                             fmt::format("sbatch ignores this directive, because it comes after "
                                         "the first command, on line {}",
                                         first_command),
                             fmt::format("move {} below the last #SBATCH line",
                                         text::quote(text::trim(lines[first_command - 1])))});
    } else {
      inquiry.report(
          place,
          {"ignored-directive",
           "sbatch ignores this line, because it does not start with exactly '#SBATCH'",
           "start it with '#SBATCH' in the first column, or with '##SBATCH' to leave it off"});
    }
  }
}

void review_options(Inquiry& inquiry) {
  const auto last = last_of_each(inquiry.options);
  for (const auto& option : inquiry.options) review_option(inquiry, option, last.at(option.name));
  const auto constraint = slurm::Constraint::read(inquiry.request.constraint);
  if (constraint && constraint->has_counts())
    inquiry.report("constraint",
                   {"unmodelled-option", "a constraint with node counts is left out of the answer",
                    "read the answer as for the job without it"});
  if (inquiry.request.licenses.find('@') != std::string::npos)
    inquiry.report("licenses", {"unmodelled-option",
                                "licences that the database keeps are left out of the answer",
                                "see them with 'scontrol show licenses'"});
}

void review_dashes(Inquiry& inquiry) {
  for (const auto& option : inquiry.options) {
    if (!option.one_dash.empty() && !is_refused(inquiry, option))
      inquiry.report(option.place, option.misread("one-dash-option"));
  }
}

void review_policy(Inquiry& inquiry) {
  const auto& settings = inquiry.controller.settings;
  const auto& decision = inquiry.result.decision;
  const auto leave_out = [&](const std::string& what, const char* effect) {
    inquiry.report(inquiry.home,
                   {"unmodelled-policy",
                    fmt::format("the site's {} {}, and the answer leaves it out", what, effect),
                    "check with 'scontrol show job' after submitting"});
  };
  for (const auto* key : {"JobSubmitPlugins", "CliFilterPlugins"}) {
    if (const auto plugins = value_of(settings, key).value_or(""); !plugins.empty())
      leave_out(fmt::format("{}={}", key, plugins), "can change or refuse any job");
  }
  if (!decision.runs()) return;
  const auto topology = value_of(settings, "TopologyPlugin").value_or("");
  const bool by_topology = topology.ends_with("block") || topology.ends_with("torus");
  const bool by_load = has_option(settings, "SelectTypeParameters", "CR_LLN") ||
                       has_option(decision.job.queue->source->settings, "LLN", "yes");
  const auto differs = [&](const slurm::NodeType* type) {
    return type->cpus != decision.possible.front()->cpus;
  };
  if ((by_topology || by_load) && decision.grant.nodes > 1 &&
      std::ranges::any_of(decision.possible, differs))
    leave_out(by_load ? "LLN" : topology, "chooses among unlike nodes in its own way");
}

}  // namespace cw::explain
