// The access policy: that everyone who should get in can, and that it guards what it says.
#include "diag/codes/access.h"

#include <fmt/core.h>

#include "check/expect.h"
#include "check/rules.h"
#include "diag/suggest.h"
#include "model/addressing.h"
#include "model/firewall.h"
#include "model/storage.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::check {
namespace {

using Names = std::vector<std::string>;

constexpr int days_of_notice = 30;
constexpr Bytes least_login_memory = Bytes::from_mib(256);

KeyPath in_policy(const char* key) { return {"access", key}; }

/// Every list of networks in the policy, with its place.
std::vector<std::pair<KeyPath, Sources>> source_lists(const AccessPolicy& policy) {
  std::vector<std::pair<KeyPath, Sources>> lists{
      {in_policy("allow_from"), policy.allow_from},
      {in_policy("deny_from"), policy.deny_from},
      {in_policy("administrators") / "from", policy.administrators.from}};
  for (const auto& service : policy.firewall.open)
    lists.emplace_back(in_policy("firewall") / "open" / service.name / "from", service.from);
  return lists;
}

void check_networks_named(Review& review, const AccessPolicy& policy) {
  auto known = names_of(policy.networks);
  for (const auto& network : review.cluster.networks) {
    if (contains(known, network.name)) {
      review.report("duplicate-name", in_policy("networks") / network.name / key_itself,
                    text::quote(network.name) + " is also one of the cluster's own networks",
                    "rename it");
    }
    if (network.subnet) known.push_back(network.name);
  }
  Names used;
  bool all_found = true;
  for (const auto& [where, sources] : source_lists(policy)) {
    for (const auto& source : sources) {
      used.push_back(source);
      if (contains(known, source) || parse_address_range(source)) continue;
      all_found = false;
      review.report("dangling-name", where / source,
                    "no network with addresses is named " + text::quote(source),
                    suggest(source, known, "add it to 'access.networks', or write its range"));
    }
  }
  for (const auto& network : policy.networks) {
    if (!all_found || contains(used, network.name) || network.ranges.empty()) continue;
    review.report("no-effect", in_policy("networks") / network.name / key_itself,
                  text::quote(network.name) + " is neither allowed nor denied",
                  "name it in 'allow_from' or 'deny_from'");
  }
}

bool is_all_denied(const Cluster& cluster, const AddressRanges& ranges) {
  return !ranges.empty() && without(ranges, denied(cluster)).empty();
}

/// Returns whether users have a way in.
bool check_users(Review& review, const AccessPolicy& policy) {
  if (!policy.takes_keys() && !policy.takes_passwords()) {
    review.report({access_codes, "no-way-in"}, in_policy("passwords"),
                  "with neither keys nor passwords, no user can log in", "allow one of them");
    return false;
  }
  if (is_all_denied(review.cluster, allowed(review.cluster))) {
    review.report({access_codes, "no-way-in"}, in_policy("deny_from"),
                  "every allowed address is also denied",
                  "deny only what lies inside an allowed network; all else is refused already");
    return false;
  }
  return true;
}

/// What keeps an ordinary user who has sudo from some host; empty if nothing does.
std::string_view bar_to_ordinary_users(const AccessPolicy& policy) {
  if (policy.by_project) return "everyone else needs an open project";
  return policy.nodes_need_job ? "everyone else needs a job to reach a compute node" : "";
}

void check_administrators(Review& review, const AccessPolicy& policy) {
  const auto& administrators = policy.administrators;
  const auto here = in_policy("administrators");
  const auto lock_out = [&](const KeyPath& where, const std::string& why, const char* fix) {
    review.report({access_codes, "locked-out"}, where, why, fix);
  };
  if (is_all_denied(review.cluster, allowed_to_administrators(review.cluster))) {
    return lock_out(here / "from", "every address that the administrators come from is denied",
                    "'deny_from' holds for them too; give them a network outside it");
  }
  if (policy.administrators_have_keys()) return;
  if (!policy.takes_passwords()) {
    lock_out(here / "keys", "the administrators have neither keys nor passwords",
             "allow them keys");
  } else if (administrators.users == Names{"root"} && administrators.group.empty()) {
    lock_out(here, "root is the only administrator, and can log in only with a key",
             "set 'keys: true' for the administrators, or name a user who has sudo");
  } else if (const auto bar = bar_to_ordinary_users(policy);
             !administrators.are_named() && !bar.empty()) {
    lock_out(in_policy("keys"),
             fmt::format("no administrator is named: root cannot use a key, and {}", bar),
             "name them under 'access.administrators'");
  }
}

void check_members(Review& review, const Project& project, const KeyPath& here) {
  const auto& cluster = review.cluster;
  if (cluster.access->directory || cluster.users.empty()) return;
  const auto users = names_of(cluster.users);
  for (const auto& member : project.members) {
    if (contains(users, member)) continue;
    review.report("dangling-name", here / "members" / member,
                  "no user is named " + text::quote(member),
                  suggest(member, users, "add the user under 'users'"));
  }
  if (!project.group.empty() && find_named(cluster.groups, project.group) == nullptr) {
    review.report("dangling-name", here / "group",
                  "no group is named " + text::quote(project.group),
                  suggest(project.group, names_of(cluster.groups), "add it under 'groups'"));
  }
}

void check_project(Review& review, const Project& project) {
  const auto here = in_policy("projects") / project.name;
  const auto name = text::quote(project.name);
  check_members(review, project, here);
  if (project.control_plan.empty()) {
    review.report({access_codes, "project-closed"}, here / "control_plan" / key_itself,
                  name + " has no control plan on record, so it lets nobody in",
                  "add 'control_plan' once it is agreed");
  } else if (project.expires && *project.expires < review.today) {
    review.report({access_codes, "project-closed"}, here / "expires",
                  fmt::format("the control plan of {} expired on {}, so it lets nobody in", name,
                              to_string(*project.expires)),
                  "record its renewal, or remove the project");
  } else if (project.expires && project.expires->days() - review.today.days() <= days_of_notice) {
    review.report(
        {access_codes, "project-ending"}, here / "expires",
        fmt::format("the members of {} are refused after {}", name, to_string(*project.expires)),
        "record the plan's renewal before then");
  }
}

/// The first of the cluster's hosts whose address is denied.
std::optional<HostAddress> denied_host(const Cluster& cluster) {
  const auto barred = denied(cluster);
  for (const auto& network : cluster.networks) {
    if (!network.subnet || barred.empty()) continue;
    for (const auto& block : plan_addresses(cluster, network.name, *network.subnet).blocks) {
      const auto found = std::ranges::find_if(block.hosts, [&](const HostAddress& each) {
        return without({range_of({each.address, 32})}, barred).empty();
      });
      if (found != block.hosts.end()) return *found;
    }
  }
  return std::nullopt;
}

void check_callers(Review& review) {
  for (const auto& system : file_systems_of(review.cluster)) {
    const auto unknown = std::ranges::find_if(system.servers, [&](const std::string& server) {
      return !parse_address(server) && own_host(review.cluster, server).empty();
    });
    if (system.speaks_nfs() || unknown == system.servers.end()) continue;
    review.report({access_codes, "unknown-peer"},
                  {"storage", "file_systems", system.name, "servers"},
                  fmt::format("{} calls its clients back, and the firewall has no address for {}",
                              to_string(system.type), text::quote(*unknown)),
                  "give the servers by their addresses");
  }
}

void check_firewall(Review& review, const Firewall& firewall) {
  const auto& cluster = review.cluster;
  if (inside(cluster).empty()) {
    review.report(
        {access_codes, "blocks-cluster"}, in_policy("firewall") / key_itself,
        "no network has a subnet, so the firewall cannot tell the cluster's hosts from others",
        "give the 'subnet' of each of 'networks'");
  }
  if (!srun_ports(cluster)) {
    review.report({access_codes, "blocks-cluster"}, {"slurm", "settings", "SrunPortRange"},
                  "srun would listen on ports that the firewall cannot know",
                  "remove it, or write a range such as 61000-64999");
  }
  check_callers(review);
  for (const auto& service : firewall.open)
    expect_roles_or_classes(review, service.on,
                            in_policy("firewall") / "open" / service.name / "hosts");
}

void check_adoption(Review& review) {
  const auto& slurm = review.cluster.slurm;
  const auto has = [&](const char* flag) {
    return has_option(slurm.settings, "PrologFlags", flag);
  };
  const auto tracker = value_of(slurm.settings, "ProctrackType").value_or("proctrack/cgroup");
  if (value_of(slurm.settings, "PrologFlags") && !has("Contain") && !has("X11")) {
    review.report("conflicting-keys", {"slurm", "settings", "PrologFlags"},
                  "without Contain, 'nodes_need_job' keeps out even a user who has a job there",
                  "add Contain to the list");
  } else if (!tracker.ends_with("cgroup")) {
    review.report("conflicting-keys", {"slurm", "settings", "ProctrackType"},
                  "'nodes_need_job' needs jobs to be tracked by cgroup", "remove ProctrackType");
  }
}

void check_portal(Review& review, const AccessPolicy& policy) {
  const bool has_portal = !review.cluster.roles.portal.hosts.empty();
  if (policy.ondemand.enabled && !has_portal)
    review.report("missing-key", in_policy("ondemand") / key_itself, "Open OnDemand has no host",
                  "name it in 'roles.portal'");
  if (!has_portal) return;
  const bool limits_networks = !policy.allow_from.empty() || !policy.deny_from.empty();
  if (limits_networks && !policy.firewall.enabled) {
    review.report(
        {access_codes, "policy-bypassed"}, {"roles", "portal", key_itself},
        "only sshd holds to the allowed networks, so the portal can be reached from anywhere",
        "set 'access.firewall: true'");
  }
  if (policy.by_project) {
    review.report({access_codes, "policy-bypassed"}, in_policy("projects") / key_itself,
                  "the portal has a log-in of its own, which asks for no project",
                  "have its identity provider refuse the same people, or do without it");
  }
}

}  // namespace

void check_access(Review& review) {
  if (!review.cluster.access) return;
  const auto& policy = *review.cluster.access;
  check_networks_named(review, policy);
  if (check_users(review, policy)) check_administrators(review, policy);
  if (const auto host = denied_host(review.cluster)) {
    review.report(
        {access_codes, "blocks-cluster"}, in_policy("deny_from") / key_itself,
        fmt::format("{} is denied, and is the address of {}", to_string(host->address), host->host),
        "narrow the range, so that it holds none of the cluster's hosts");
  }
  for (const auto& project : policy.projects) check_project(review, project);
  if (policy.firewall.enabled) {
    check_firewall(review, policy.firewall);
  } else if (!policy.allow_from.empty() && inside(review.cluster).empty()) {
    review.report(
        {access_codes, "unknown-peer"}, in_policy("allow_from") / key_itself,
        "no network has a subnet, so SSH between the cluster's own hosts is held to this list too",
        "give the 'subnet' of each of 'networks'");
  }
  if (policy.nodes_need_job) check_adoption(review);
  check_portal(review, policy);
  if (const auto memory = policy.login_limits.memory;
      memory && memory->mib() < least_login_memory.mib()) {
    review.report("tight-limit", in_policy("login_limits") / "memory",
                  to_string(*memory) + " is too little for a shell and an editor",
                  "check its unit");
  }
}

}  // namespace cw::check
