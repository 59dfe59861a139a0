// Why a job gets something other than it asked for.
#include <fmt/core.h>

#include "explain/inquiry.h"
#include "slurm/request/sums.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::explain {
namespace {

using slurm::Count;
using slurm::say_mib;
using slurm::say_minutes;

/// The CPUs that the author had in mind.
Count cpus_asked(const Inquiry& inquiry) {
  const auto& request = inquiry.request;
  const auto nodes = inquiry.result.decision.grant.nodes;
  const auto tasks =
      request.tasks > 0 ? request.tasks : nodes * std::max<Count>(request.tasks_per_node, 1);
  return std::max(tasks * std::max<Count>(request.cpus_per_task, 1),
                  inquiry.result.decision.grant.gpus * request.cpus_per_gpu);
}

void explain_cpus(Inquiry& inquiry) {
  const auto& decision = inquiry.result.decision;
  const auto& job = decision.job;
  const auto& queue = *job.queue;
  const auto asked = cpus_asked(inquiry);
  const auto adjusted = [&](std::string_view option, const std::string& because, std::string fix) {
    inquiry.report(option, {"job-adjusted",
                            fmt::format("it gets {} and not {}, because {}",
                                        text::count(decision.grant.cpus, "CPU"),
                                        text::grouped(asked), because),
                            std::move(fix)});
  };
  const auto& type = *decision.parts.front().host->type;
  if (decision.grant.cpus == asked) return;
  if (job.whole_nodes) {
    const auto giver = job.exclusive && !queue.exclusive
                           ? "another partition of its list"
                           : fmt::format("partition '{}'", queue.name);
    adjusted("exclusive",
             inquiry.request.exclusive ? "--exclusive takes whole nodes"
                                       : giver + " gives out whole nodes",
             "use them all, since all are charged");
  } else if (job.raised && queue.max_memory) {
    const auto cap = queue.max_memory->mib;
    const auto per_node = job.memory && !job.memory->per_cpu;
    adjusted(
        "mem",
        fmt::format("in partition '{}' each CPU brings at most {}", queue.name, say_mib(cap)),
        per_node
            ? fmt::format("use them, or ask for --mem={}",
                          slurm::mib_value(cap * slurm::divide_up(asked, decision.grant.nodes)))
            : fmt::format("use them, or ask for --mem-per-cpu={}", slurm::mib_value(cap)));
  } else if (job.cpus_per_gpu > 0 && !job.states_cpus_per_gpu) {
    adjusted("gres",
             fmt::format("each GPU brings {} by default", text::count(job.cpus_per_gpu, "CPU")),
             "set --cpus-per-task or --cpus-per-gpu to choose");
  } else if (job.usable_threads(type) < type.cpus_per_core()) {
    adjusted("hint",
             fmt::format("it has whole cores to itself, and each counts as {} CPUs",
                         type.cpus_per_core()),
             "nothing, if one task or thread for each core is what you want");
  } else if (queue.selection.unit == slurm::Selection::Unit::socket) {
    adjusted("ntasks", "the cluster gives out whole sockets",
             "use them all, since all are charged");
  } else if (type.cpus_per_core() > 1 && decision.grant.cpus > asked &&
             decision.grant.cpus < asked + (decision.grant.nodes * type.cpus_per_core())) {
    adjusted("ntasks", fmt::format("Slurm gives out whole cores of {} CPUs", type.cpus_per_core()),
             fmt::format("ask for a multiple of {} on each node", type.cpus_per_core()));
  } else {
    adjusted("ntasks", "Slurm sizes every node alike from the counts per node",
             "give --nodes and --ntasks-per-node, whose product is the tasks");
  }
}

void explain_nodes(Inquiry& inquiry) {
  const auto& decision = inquiry.result.decision;
  const auto* option = slurm::find_option(inquiry.options, "nodes");
  const auto typed =
      option == nullptr ? std::nullopt : text::whole_number(option->value.value_or(""));
  const auto nodes = text::count(decision.grant.nodes, "node");
  if (typed > decision.grant.nodes) {
    inquiry.report("nodes", {"job-adjusted",
                             fmt::format("it gets {} and not {}, because each node needs a task",
                                         nodes, *typed),
                             "raise --ntasks, or lower --nodes"});
  } else if (option == nullptr && decision.grant.nodes > 1 && inquiry.request.hosts.empty()) {
    inquiry.report(
        "ntasks",
        {"job-adjusted",
         fmt::format("it is spread over {}, and a busy cluster may spread it further", nodes),
         "only MPI and the like can use several nodes; set --nodes to fix the count"});
  } else if (option != nullptr && inquiry.request.min_nodes < inquiry.request.max_nodes) {
    inquiry.report(
        "nodes",
        {"depends-on-timing",
         fmt::format("it gets {} from an idle cluster, and may get any count in the range", nodes),
         "give one count to be sure"});
  }
}

void explain_memory(Inquiry& inquiry) {
  const auto& job = inquiry.result.decision.job;
  const auto report = [&](std::string message, const char* fix) {
    inquiry.report("mem", {"job-adjusted", std::move(message), fix});
  };
  constexpr const char* choose = "set --mem or --mem-per-cpu to choose";
  if (!job.queue->selection.books_memory) {
    if (job.states_memory)
      report("the cluster does not book memory, so other jobs may use the same",
             "add --exclusive to be sure of it");
  } else if (job.states_memory) {
    if (job.booked.mib == 0)
      report("a memory of 0 means all that each node has", "state an amount to share the nodes");
  } else if (inquiry.request.memory_per_gpu == 0) {
    const auto amount = job.memory_per_gpu > 0 ? say_mib(job.memory_per_gpu) + " for each GPU"
                        : job.booked.mib == 0
                            ? "all that each node has"
                            : fmt::format("{} for each {}", say_mib(job.booked.mib),
                                          job.booked.per_cpu ? "CPU" : "node");
    report("it asks for no memory, and gets the default of " + amount, choose);
  }
}

void explain_gpus(Inquiry& inquiry) {
  const auto& decision = inquiry.result.decision;
  const auto asked =
      slurm::gpus_in(inquiry.request.gres, decision.grant.nodes, inquiry.request.sockets_per_node);
  if (decision.grant.gpus < asked)
    inquiry.report("gres",
                   {"job-adjusted",
                    "its nodes have the GPUs, but under select/linear Slurm records none for a job",
                    "ask the site for select/cons_tres if GPUs are to be counted"});
  if (decision.grant.gpus <= asked) return;
  inquiry.report("exclusive",
                 {"job-adjusted",
                  fmt::format("it gets {} and not {}, because {}",
                              text::count(decision.grant.gpus, "GPU"), asked,
                              decision.job.whole_nodes ? "whole nodes come with all theirs"
                                                       : "each node must have one"),
                  "use them all, since no other job can"});
}

void explain_time(Inquiry& inquiry) {
  const auto& decision = inquiry.result.decision;
  const auto limit = decision.time_limit_minutes.value_or(slurm::unlimited);
  if (decision.needs_backfill) {
    inquiry.report(
        "time-min",
        {"depends-on-timing",
         fmt::format("--time is past the limit, so only backfill starts the job, for {} or more",
                     say_minutes(inquiry.request.least_time)),
         "ask for a --time within the limit"});
  } else if (inquiry.request.least_time > 0) {
    inquiry.report("time-min",
                   {"depends-on-timing",
                    fmt::format("if backfill starts the job, it may get as little as {}",
                                say_minutes(inquiry.request.least_time)),
                    "leave out --time-min to be sure of --time"});
  } else if (inquiry.request.time == 0 && limit != slurm::unlimited) {
    inquiry.report("time",
                   {"job-adjusted", "it states no time limit, and gets " + say_minutes(limit),
                    "set --time; a shorter job starts sooner"});
  }
  const auto* option = slurm::find_option(inquiry.options, "time");
  const auto typed = option == nullptr ? "" : option->value.value_or("");
  if (std::ranges::count(typed, ':') == 1 && typed.find('-') == std::string::npos) {
    inquiry.report("time", {"job-adjusted",
                            fmt::format("{} is minutes and seconds, so it gets {}",
                                        text::quote(typed), say_minutes(limit)),
                            fmt::format("for hours and minutes, write --time={}:00", typed)});
  }
}

void explain_preemption(Inquiry& inquiry) {
  const auto& controller = inquiry.controller;
  const auto& decision = inquiry.result.decision;
  std::vector<std::string> above;
  for (const auto* other : controller.preemptors(*decision.job.queue)) above.push_back(other->name);
  const auto* qos = controller.directory.qos(decision.ticket.qos);
  const bool by_qos = above.empty() && qos != nullptr && !qos->preempted_by.empty();
  if (by_qos) above = qos->preempted_by;
  if (above.empty()) return;
  inquiry.report(by_qos ? "qos" : "partition",
                 {"may-be-preempted",
                  fmt::format("jobs of {} {} can take its nodes", by_qos ? "QOS" : "partition",
                              text::series(above, "or")),
                  "save its state as it goes, so that it can start again"});
}

}  // namespace

void explain_grant(Inquiry& inquiry) {
  explain_nodes(inquiry);
  explain_cpus(inquiry);
  explain_memory(inquiry);
  explain_gpus(inquiry);
  explain_time(inquiry);
  explain_preemption(inquiry);
}

}  // namespace cw::explain
