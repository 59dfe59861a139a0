#include <set>

#include "guide/pages/pages.h"
#include "guide/wording.h"
#include "model/charging.h"
#include "text/prose.h"

namespace cw::guide {
namespace {

Markdown price(std::optional<double> rate) { return rate ? fmt::format("{:g}", *rate) : ""; }

/// Of the partition's own GPUs.
Markdown gpu_prices(const Facts& facts, const Queue& queue, const Rates& rates) {
  std::vector<Markdown> prices;
  std::set<std::optional<double>> rates_seen;
  std::set<std::string> types;
  for (const auto& kind : facts.gpus) {
    if (!contains(facts.queues_with(kind), queue.name) || !types.insert(kind.type).second) continue;
    const auto rate = rates.of_gpu(kind.type);
    rates_seen.insert(rate);
    if (rate)
      prices.push_back(
          markup("{} for {}", price(rate), kind.type.empty() ? "others" : code(kind.type)));
  }
  return rates_seen.size() == 1 ? price(*rates_seen.begin()) : report::join(prices, "; ");
}

void price_list(Chapter& page, const Facts& facts) {
  const auto& currency = charging_of(facts.cluster).currency;
  std::vector<Cells> rows;
  bool any = false;
  for (const auto& queue : facts.queues) {
    const auto rates = rates_for(facts.cluster, {}, queue.partition);
    const auto& row = rows.emplace_back(Cells{code(queue.name), price(rates.cpu_hour),
                                              price(rates.memory_gib_hour), price(rates.node_hour),
                                              gpu_prices(facts, queue, rates)});
    any |= std::any_of(row.begin() + 1, row.end(), [](const auto& cell) { return !cell.empty(); });
  }
  page.section("What a job costs");
  page.say(
      "You pay for what a job holds for as long as it runs, whether it uses it or not, and also if "
      "it fails. Time in the queue is free, and so is what is left of a job's time limit.");
  if (any) {
    page.say("These are the prices of an hour{}. A job pays the sum of those that apply.",
             currency.empty() ? Markdown() : markup(", in {}", currency));
    page.table({"Partition", "Each CPU", "Each GiB of memory", "Each node", "Each GPU"}, rows);
  }
  if (facts.has_smt()) page.say("A CPU here is a hardware thread, and a job holds whole cores.");
  if (std::ranges::any_of(facts.cluster.accounts, [](const Account& each) { return !!each.rates; }))
    page.say("Some accounts have agreed rates of their own. Your account's holder has them.");
}

void unbilled(Chapter& page, const Facts& facts) {
  const slurm::Directory directory(facts.cluster);
  std::vector<Markdown> free;
  for (const auto& account : facts.cluster.accounts) {
    if (!is_billed(directory.lineage(account.name))) free.push_back(code(account.name));
  }
  if (free.empty()) return;
  if (free.size() < facts.cluster.accounts.size())
    return page.say("Jobs under {} are not billed.", report::series(free, "or"));
  if (free.size() == 1) page.say("Everyone submits under the one account {}.", free.front());
  page.say("Nothing is billed.");
}

/// The guide is public, so it gives no account's figures.
void allocations(Chapter& page, const Facts& facts) {
  if (std::ranges::none_of(facts.cluster.accounts,
                           [](const Account& each) { return !!each.allocation; }))
    return;
  const auto& charging = charging_of(facts.cluster);
  page.section("Allocations");
  page.say("An account's allocation is for a calendar {}, and is shared by all its members.",
           name_of(charging.period));
  if (!charging.enforce)
    return page.say("It is reported on each statement. Slurm does not stop jobs that go past it.");
  page.say(
      "A job starts only if the hours that are left cover its whole time limit, so a shorter "
      "`--time` may let it in. Until then it waits, with a reason such as "
      "`AssocGrpCPUMinutesLimit`. To see each account's limit and use, in minutes:");
  page.query("sshare --format=account%20,grptresmins%40,grptresraw%80");
}

}  // namespace

void write_charges(Chapter& page, const Facts& facts) {
  if (!has_charging(facts.cluster)) return page.prose(facts.text.pages.charges);
  const auto& charging = charging_of(facts.cluster);
  if (!charging.agreement.empty()) {
    page.say("An account is opened by signing the {}, and its holder answers for its members' use.",
             charging.agreement);
  }
  unbilled(page, facts);
  page.prose(facts.text.pages.charges);
  if (!stated_rates(facts.cluster).empty()) price_list(page, facts);
  allocations(page, facts);
  if (!facts.enforces("associations")) return;
  page.section("Your accounts and their use");
  page.say("A job goes to your default account unless you give `--account`. To list yours:");
  page.query("sacctmgr show user $USER withassoc format=defaultaccount%20,account%20");
  page.say("To see what your jobs have held this month:");
  page.query("sacct -X --starttime=$(date +%Y-%m-01) --format=jobid,account,elapsed,alloctres%60");
}

}  // namespace cw::guide
