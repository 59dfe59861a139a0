#include "model/access.h"

#include <algorithm>

#include "guide/pages/pages.h"
#include "guide/wording.h"
#include "text/prose.h"

namespace cw::guide {
namespace {

void getting_an_account(Chapter& page, const Facts& facts) {
  page.section("Getting an account");
  if (facts.text.account.empty())
    page.say("For an account, {} {}.", contact_verb(facts), support_contact(facts));
  page.prose(facts.text.account);
  if (!facts.cluster.access) return;
  const auto& policy = *facts.cluster.access;
  if (policy.by_project) {
    page.say(
        "You can log in only while you are a member of a project whose control plan is on record. "
        "Access ends with the plan's last day, so have it renewed before then.");
  }
  if (policy.directory && !policy.directory->groups.empty()) {
    page.say("Your {} login is not enough by itself: you must also be in the group {}.",
             policy.directory->name, names(policy.directory->groups, "or"));
  }
}

/// The guide is often public, so it gives no address. Empty unless each of them has a name.
Markdown networks(const AccessPolicy& policy, const Sources& sources) {
  std::vector<Markdown> items;
  for (const auto& source : sources) {
    const auto* network = find_named(policy.networks, source);
    if (network == nullptr) return {};
    items.push_back(network->description.empty() ? markup("the {} network", code(source))
                                                 : network->description);
  }
  return report::series(items, "or");
}

void entry_rules(Chapter& page, const AccessPolicy& policy) {
  std::vector<Markdown> rules;
  if (!policy.allow_from.empty()) {
    const auto named = networks(policy, policy.allow_from);
    rules.push_back(
        markup("You can connect only from {}.", named.empty() ? "approved networks" : named));
  }
  if (!policy.deny_from.empty()) {
    const auto named = networks(policy, policy.deny_from);
    rules.push_back(
        markup("Connections from {} are refused.", named.empty() ? "some networks" : named));
  }
  if (!policy.takes_passwords()) {
    rules.push_back(markup("Passwords are not accepted. Log in with an SSH key."));
  } else if (policy.directory || !policy.takes_keys()) {
    rules.push_back(markup("Log in with your {} password.",
                           policy.directory ? policy.directory->name : "account's"));
    if (!policy.takes_keys()) rules.back() += "SSH keys are not accepted.";
  }
  page.bullets(rules);
}

void limits_at_work(Chapter& page, const AccessPolicy& policy) {
  const auto& limits = policy.login_limits;
  std::vector<Markdown> amounts;
  if (limits.cpus) amounts.emplace_back(text::count(*limits.cpus, "CPU"));
  if (limits.memory) amounts.emplace_back(exact_size(limits.memory->mib()) + " of memory");
  if (limits.processes) amounts.push_back(markup("{} processes and threads", *limits.processes));
  if (!amounts.empty()) {
    page.say("There, all your sessions together get at most {}.{}", report::series(amounts),
             limits.memory ? " A program that takes you past that memory is killed." : "");
  }
  if (policy.nodes_need_job) {
    page.say(
        "You can `ssh` to a compute node only while you have a job on it. The session shares that "
        "job's CPUs and memory, and ends with it.");
  }
}

void ssh(Chapter& page, const Facts& facts) {
  const auto addresses = facts.login_addresses();
  if (addresses.empty()) return;
  const auto& pool = facts.cluster.roles.login;
  const auto user = facts.text.login_name.empty() ? "USER" : facts.text.login_name;
  page.say("Connect with SSH. In place of {}, put your {}.", code(user),
           facts.text.login_name.empty() ? "user name" : "own");
  page.listing(fmt::format("ssh {}@{}", user, addresses.front()));
  Markdown text;
  if (addresses.size() > 1)
    text += markup("{} will do as well.", names({addresses.begin() + 1, addresses.end()}, "or"));
  if (!pool.alias.empty() && pool.hosts.size() > 1) {
    text += markup("That name leads to one of {} {}login nodes.", std::ssize(pool.hosts),
                   pool.is_virtual ? "virtual " : "");
  }
  page.paragraph(text +=
                 "On Linux and macOS, run the command in a terminal. On Windows, run it in "
                 "PowerShell, or use a client such as PuTTY or MobaXterm.");
}

void logging_in(Chapter& page, const Facts& facts) {
  page.section("Logging in");
  ssh(page, facts);
  if (facts.login_addresses().empty() && facts.text.login.empty())
    page.say("When you get your account, ask which machine to log in to.");
  if (facts.cluster.access) entry_rules(page, *facts.cluster.access);
  page.prose(facts.text.login);
  page.note(markup(
      "The machine that you log in to is shared. Use it to edit files and to submit jobs, and run "
      "anything heavy in a [job](jobs.md) or an [interactive session](interactive.md)."));
  if (facts.cluster.access) limits_at_work(page, *facts.cluster.access);

  const auto address = portal_address(facts);
  if (address.empty()) return;
  page.section("Web portal");
  auto product = facts.cluster.roles.portal.description;
  if (product.empty() && facts.cluster.access && facts.cluster.access->ondemand.enabled)
    product = "Open OnDemand";
  page.say("You can also work from a browser, through the portal at {}{}.", address,
           product.empty() ? "" : markup(" ({})", product));
}

/// All of them or none, since a list with gaps would pass for the whole.
std::vector<Cells> account_rows(const Facts& facts) {
  constexpr std::size_t most_listed = 20;
  std::vector<Cells> rows;
  for (const auto& account : facts.cluster.accounts) {
    if (account.name == "root") continue;
    rows.push_back({code(account.name), account.parent == "root" ? "" : code(account.parent),
                    account.description == account.name ? "" : account.description});
  }
  return rows.size() > most_listed || facts.lacks_the_accounts() ? std::vector<Cells>{} : rows;
}

void slurm_accounts(Chapter& page, const Facts& facts) {
  if (!facts.enforces("associations")) return;
  auto accounts = names_of(facts.cluster.accounts);
  std::erase(accounts, "root");
  const auto rows = account_rows(facts);
  page.section("Slurm accounts");
  if (rows.size() == 1) {
    page.say(
        "Every job runs under the Slurm account {}, which you name with {}. To see that you "
        "are in it:",
        code(accounts.front()), code("--account=" + accounts.front()));
  } else {
    page.say(
        "Every job runs under a Slurm account, which is not the same as your login, and you cannot "
        "submit until you have been added to one. A job runs under your default account unless it "
        "names another with `--account`. To see yours, and the QOS that you may use in each:");
  }
  page.query("sacctmgr show associations user=$USER format=account%20,partition%20,qos%50");

  if (rows.size() > 1 || (rows.size() == 1 && !rows.front().back().empty()))
    page.table({"Account", "Part of", "For"}, rows);
}

void restricted_partitions(Chapter& page, const Facts& facts) {
  Grouped partitions;
  std::vector<std::string> groups;
  for (const auto& queue : facts.queues) {
    const auto needs = entry_conditions(queue.access);
    if (!needs.empty()) partitions.add(queue.name, {needs});
    groups.insert(groups.end(), queue.access.groups.begin(), queue.access.groups.end());
  }
  const auto rows = partitions.rows();
  if (rows.empty()) return;
  page.section("Restricted partitions");
  page.table({"Partition", "What you need"}, rows);
  if (groups.empty()) return;
  page.say("`id -Gn` lists your Unix groups. After you are added to one, log in again.");
  std::vector<Markdown> notes;
  for (const auto& group : facts.cluster.groups) {
    if (!contains(groups, group.name)) continue;
    auto note = group.description.empty() ? Markdown() : sentence(group.description);
    if (!group.on_request.empty()) note += sentence("To join it, ask " + group.on_request);
    if (!note.empty()) notes.push_back(markup("{}: {}", code(group.name), note));
  }
  page.bullets(notes);
}

}  // namespace

void write_access(Chapter& page, const Facts& facts) {
  page.prose(facts.text.pages.access);
  getting_an_account(page, facts);
  logging_in(page, facts);
  slurm_accounts(page, facts);
  restricted_partitions(page, facts);
}

}  // namespace cw::guide
