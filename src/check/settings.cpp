// Passed-through keys, each by itself: does the chosen Slurm read it, and is it ours to pass?
#include <fmt/core.h>

#include "check/modelled_keys.h"
#include "check/rules.h"
#include "diag/suggest.h"
#include "slurm/keys.h"
#include "slurm/syntax.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::check {
namespace {

using slurm::Scope;
using State = slurm::Support::State;

struct Home {
  Scope scope;
  std::string_view slurm_place;
  std::string_view file_place;
};

constexpr auto homes = std::to_array<Home>({
    {Scope::slurm_conf, "slurm.conf", "'slurm.settings'"},
    {Scope::node, "a node line", "a node class's 'settings'"},
    {Scope::partition, "a partition line", "a partition's 'settings'"},
    {Scope::gres_conf, "gres.conf", "a node class's 'gres'"},
    {Scope::cgroup_conf, "cgroup.conf", "'slurm.cgroup_settings'"},
    {Scope::slurmdbd_conf, "slurmdbd.conf", "'slurm.database_settings'"},
    {Scope::topology_conf, "topology.conf", "'slurm.topology'"},
    {Scope::qos, "a QOS", "a QOS's 'settings'"},
    {Scope::association, "an account or user", "an account's 'settings'"},
});

std::string fix_for_unknown(const Review& review, Scope scope, const Setting& setting) {
  if (review.findings.full("unknown-setting")) return {};
  if (text::equal_ignoring_case(setting.key, "Include"))
    return "bring that file's settings here, where they can be checked";
  for (const auto& home : homes) {
    const auto found =
        slurm::objections(home.scope, {setting.key, ""}, review.cluster.slurm.version);
    if (found.empty() || !found.front().stops_slurm()) {
      return fmt::format("it belongs to {}; move it to {}", home.slurm_place, home.file_place);
    }
  }
  return suggest(setting.key, slurm::keys_of(scope), "check its spelling in Slurm's manual");
}

void report(Review& review, const slurm::Support& support, Scope scope, const Setting& setting,
            const KeyPath& where) {
  const auto version = to_string(review.cluster.slurm.version);
  const auto since =
      support.since == slurm_releases.front() || support.since == review.cluster.slurm.version
          ? ""
          : fmt::format(" (since {})", to_string(support.since));
  const auto& subject = support.subject;
  switch (support.state) {
    case State::unknown:
      review.report("unknown-setting", where / key_itself,
                    fmt::format("{} is not a key of {}", text::quote(subject),
                                std::ranges::find(homes, scope, &Home::scope)->slurm_place),
                    fix_for_unknown(review, scope, setting));
      break;
    case State::not_yet:
      review.report("unknown-setting", where,
                    fmt::format("{} came in Slurm {}, and this is {}", subject,
                                to_string(support.since), version),
                    "remove it, or raise 'slurm.version'");
      break;
    case State::fatal:
      review.report("retired-setting", where,
                    fmt::format("Slurm {} will not start with {}{}", version, subject, since),
                    support.advice);
      break;
    case State::ignored:
      review.report("outdated-setting", where,
                    fmt::format("Slurm {} ignores {}{}", version, subject, since), support.advice);
      break;
    case State::deprecated:
      review.report("outdated-setting", where,
                    fmt::format("{} is deprecated in Slurm {}{}", subject, version, since),
                    support.advice);
      break;
    case State::ok:
      break;
  }
}

/// Right for Slurm, though it may be past the range of our key.
bool is_quantity(const Setting& setting) {
  const auto& value = setting.value;
  if (slurm::read_count(value) || contains({"unlimited", "infinite"}, text::lower(value)))
    return true;
  const auto is_time = [&](const char* ending) {
    return text::lower(setting.key).ends_with(ending);
  };
  return std::ranges::any_of(std::array{"time", "wall", "maxage", "halflife"}, is_time) &&
         !value.empty() && value.find_first_not_of("0123456789-:") == std::string::npos;
}

/// An adopted site passes through what our key would not give back as it stood.
void check_modelled(Review& review, const ModelledKey& modelled, const Setting& setting,
                    const KeyPath& where) {
  if (!review.cluster.slurm.is_adopted() || modelled.form == Form::reserved) {
    review.report("modelled-setting", where / key_itself,
                  fmt::format("{} is set by '{}'", modelled.setting, modelled.field),
                  fmt::format("use '{}', so that it is checked with the rest", modelled.field));
  } else if (modelled.form == Form::quantity && !is_quantity(setting)) {
    review.report(
        "bad-value", where,
        fmt::format("Slurm cannot read {} as {}", text::quote(setting.value), setting.key),
        fmt::format("remove it, and use '{}'", modelled.field));
  }
}

void check_each(Review& review, Scope scope, const Settings& settings, const KeyPath& owner) {
  for (const auto& setting : settings) {
    const auto where = owner / setting.key;
    const auto modelled = find_modelled(scope, setting);
    if (slurm::without_secret(setting) != setting) {
      review.report(
          "secret-in-file", where,
          setting.key + " holds a password, and this file and its output are not secret",
          "remove it; slurmdbd reaches its own database through a local socket, with none");
      continue;
    }
    if (modelled) check_modelled(review, *modelled, setting, where);
    if (modelled && !review.cluster.slurm.is_adopted()) continue;
    for (const auto& support : slurm::objections(scope, setting, review.cluster.slurm.version))
      report(review, support, scope, setting, where);
  }
}

void check_lines(Review& review, Scope scope, const std::vector<Settings>& lines,
                 const KeyPath& owner) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    auto line = lines[i];
    // In slurm.conf the first key says what the line is, and the others mean nothing without it.
    if (scope == Scope::slurm_conf && line.size() > 1) line.resize(1);
    if (scope == Scope::slurm_conf && value_of(line, "DownNodes")) continue;
    check_each(review, scope, line, owner / std::to_string(i));
  }
}

}  // namespace

void check_settings(Review& review) {
  const auto& cluster = review.cluster;
  check_each(review, Scope::slurm_conf, cluster.slurm.settings, {"slurm", "settings"});
  check_each(review, Scope::cgroup_conf, cluster.slurm.cgroup_settings,
             {"slurm", "cgroup_settings"});
  check_each(review, Scope::slurmdbd_conf, cluster.slurm.database_settings,
             {"slurm", "database_settings"});
  const auto check_all = [&](Scope scope, const auto& items) {
    for (const auto& item : items) check_each(review, scope, item.settings, at(item) / "settings");
  };
  check_all(Scope::node, cluster.nodes);
  check_all(Scope::partition, cluster.partitions);
  check_all(Scope::qos, cluster.qos);
  check_all(Scope::association, cluster.accounts);
  check_all(Scope::association, cluster.users);
  for (const auto& user : cluster.users) {
    for (std::size_t i = 0; i < user.associations.size(); ++i) {
      check_each(review, Scope::association, user.associations[i].settings,
                 at(user) / "associations" / std::to_string(i) / "settings");
    }
  }
  for (const auto& nodes : cluster.nodes)
    check_lines(review, Scope::gres_conf, nodes.gres, at(nodes) / "gres");
  check_lines(review, Scope::slurm_conf, cluster.slurm.lines, {"slurm", "lines"});
  check_lines(review, Scope::gres_conf, cluster.slurm.gres, {"slurm", "gres"});
  check_lines(review, Scope::topology_conf, cluster.slurm.topology, {"slurm", "topology"});
}

}  // namespace cw::check
