#include <algorithm>
#include <tuple>

#include "guide/pages/cookbook.h"
#include "guide/pages/pages.h"
#include "guide/pages/resources.h"
#include "guide/samples.h"
#include "slurm/mechanism.h"
#include "text/prose.h"

namespace cw::guide {
namespace {

constexpr auto modest = Bytes::from_gib(2);

using Lines = std::vector<std::string>;

/// A round number of MiB above `floor`, and at most halfway to `ceiling`.
std::int64_t round_between(std::int64_t floor, std::int64_t ceiling) {
  const auto middle = (floor + ceiling) / 2;
  for (const std::int64_t step : {102'400, 10'240, 1024}) {
    if (const auto rounded = middle - (middle % step); rounded > floor) return rounded;
  }
  return ceiling;
}

Draft one_core(const Facts& facts, const char* name, const Place& place, Options more,
               Lines commands) {
  Options options{counted("ntasks", 1), memory_for(facts, place, 1, modest)};
  options.insert(options.end(), more.begin(), more.end());
  return {options, std::move(commands), name};
}

void serial(const Cookbook& book) {
  const auto draft = [&](const Place& place) {
    return one_core(book.facts, "serial", place, {}, {program});
  };
  book.present("One core", fit_first(book.facts, book.shared, draft),
               "For a program that is not parallel. More cores would not make it faster.");
}

void threaded(const Cookbook& book) {
  const auto draft = [&](const Place& place, int cores) {
    auto commands = openmp_settings(book.facts);
    commands.emplace_back(program);
    return Draft{{counted("ntasks", 1), counted("cpus-per-task", cores, "Threads"),
                  one_thread_per_core(place), memory_for(book.facts, place, cores, modest)},
                 commands,
                 "threads"};
  };
  const auto most = [](const Place& place) { return std::min(8, all_cores(place)); };
  book.present("Threads", fit_first(book.facts, book.shared, most, 2, draft),
               "For OpenMP, and any other program that uses several cores of one node. Tell the "
               "program how many it has, or it may start a thread for every core that it sees.");
}

void array(const Cookbook& book) {
  const auto draft = [&](const Place& place, std::int64_t first, std::int64_t last) {
    return one_core(book.facts, "array", place,
                    {{fmt::format("--array={}-{}", first, last), "The tasks' numbers"}},
                    {fmt::format("{} \"input-$SLURM_ARRAY_TASK_ID.dat\"", program)});
  };
  const auto fitted = fit_first(
      book.facts, book.shared, [](const Place& /*place*/) { return 4; }, 2,
      [&](const Place& place, int tasks) { return draft(place, 1, tasks); });
  book.present("Job array", fitted, [&](const Fitted& sample) {
    const auto numbers = number_in(book.facts.settings, "MaxArraySize").value_or(1001);
    const auto jobs = number_in(book.facts.settings, "MaxJobCount").value_or(10'000);
    const auto tasks = largest_that(sample.size, std::min(numbers, jobs), [&](std::int64_t count) {
      return fit(book.facts, sample.place, draft(sample.place, 0, count - 1)).has_value();
    });
    return markup(
        "For one program over many inputs. Each task is a job of its own, and the numbers can go "
        "up to {}{}. Adding `%10` to the range runs at most ten at a time.",
        numbers - 1,
        tasks < numbers
            ? ", though an array like this one can have at most " + text::count(tasks, "task")
            : "");
  });
}

void large_memory(const Cookbook& book) {
  const auto room = [](const Place& place) {
    return slurm::largest_memory_request(*place.nodes, place.queue->memory).mib();
  };
  // Filling a GPU node's memory from a GPU partition would idle its GPUs.
  auto places = only(book.shared, [](const Place& place) {
    return !place.has_gpus() && has_known_memory(*place.nodes);
  });
  if (places.empty() || !book.facts.books_memory()) return;
  const auto usual = room(places.front());
  std::ranges::stable_sort(places, {}, [&](const Place& place) {
    return std::tuple(room(place) <= usual, obstacles(place), -room(place));
  });
  const auto draft = [&](const Place& place) {
    const auto& queue = *place.queue;
    const auto most =
        std::min(room(place), largest_memory_request(book.facts, queue).value_or(room(place)));
    const auto mib = round_between(std::max(most > usual ? usual : 0, queue.least("mem")), most);
    const auto cap = queue.memory.max_memory_per_cpu.value_or(all_there_is).mib();
    const auto cpus = static_cast<int>(slurm::divide_up(mib, cap));
    return Draft{{counted("ntasks", 1),
                  cpus > 1 ? counted("cpus-per-task", cpus,
                                     fmt::format("Each CPU may have {}", exact_size(cap)))
                           : Option{},
                  {"--mem=" + slurm::mib_value(mib)}},
                 {program},
                 "memory"};
  };
  book.present("Large memory", fit_first(book.facts, places, draft), [&](const Fitted& fitted) {
    const auto& queue = *fitted.place.queue;
    const auto most = largest_memory_request(book.facts, queue);
    return most ? markup("A job in {} can have up to {} on one node.", code(queue.name),
                         exact_size(*most))
                : "";
  });
}

void other_architecture(const Cookbook& book) {
  const auto usual = book.facts.main_architecture();
  const auto places =
      only(book.places, [&](const Place& place) { return place.nodes->cpu.family() != usual; });
  if (places.empty()) return;
  const auto family = places.front().nodes->cpu.family();
  const auto draft = [&](const Place& place) {
    auto one = one_core(book.facts, "", place, {}, {program});
    for (const auto& kind : book.facts.gpus) {
      if (!places_with({place}, kind).empty())
        one.options = gpu_options(book.facts, place, kind, 1, false);
    }
    one.script_name = name_of(family);
    one.needs_its_class = true;
    return one;
  };
  book.present(
      family == Architecture::aarch64 ? "Arm nodes" : markup("{} nodes", name_of(family)),
      fit_first(book.facts, places, draft), [&](const Fitted& fitted) {
        return markup(
            "The {} nodes are {}, and cannot run what was built for the cluster's {} nodes. "
            "That goes for Conda environments and containers too. Build or install yours in "
            "an [interactive session](interactive.md) there.",
            code(fitted.place.nodes->name), name_of(family), name_of(usual));
      });
}

void preemptible(const Cookbook& book) {
  const auto draft = [&](const Place& place, const std::string& qos) {
    auto job = one_core(book.facts, "preemptible", place,
                        {{"--requeue", "Run again if preempted"},
                         {"--open-mode=append", "Keep the earlier runs' output"}},
                        {"echo \"Restarts so far: ${SLURM_RESTART_COUNT:-0}\"",
                         fmt::format("{} --checkpoint \"state-$SLURM_JOB_ID\"", program)});
    job.qos = qos;
    return job;
  };
  const auto requeued = only(book.shared, [](const Place& place) {
    return place.queue->preempted == PreemptMode::requeue;
  });
  auto fitted =
      fit_first(book.facts, requeued, [&](const Place& place) { return draft(place, ""); });
  for (const auto& qos : book.facts.cluster.qos) {
    if (fitted || book.facts.preempted(qos) != PreemptMode::requeue) continue;
    fitted = fit_first(book.facts, book.shared,
                       [&](const Place& place) { return draft(place, qos.name); });
  }
  book.present(
      "Preemptible work", fitted,
      markup("A job that is [preempted](queue.md#preemption) starts again from the top under the "
             "same ID, so the program should save its state often, and resume from it."));
}

}  // namespace

void write_jobs(Chapter& page, const Facts& facts) {
  const auto places = places_of(facts);
  if (places.empty()) {
    page.say(
        "The configuration has no open partition with nodes in it, so no script can be sized for "
        "one.");
    page.prose(facts.text.pages.jobs);
    return;
  }
  page.say(
      "Save the script nearest to your work, put your own program in place of {}, and submit it "
      "with `sbatch SCRIPT`. The job starts in the directory that you submit from, and its output "
      "goes to `slurm-JOBID.out` there.",
      code(program));
  page.bullets(
      {markup("Keep every `#SBATCH` line above the first command. Slurm ignores those below it."),
       markup("`--time` is `hours:minutes:seconds` or `days-hours:minutes:seconds`. The job is "
              "stopped when it runs out."),
       places.front().queue->whole_nodes
           ? markup("In {}, a job gets whole nodes however little it asks for.",
                    code(places.front().queue->name))
           : "",
       facts.has_smt()
           ? markup("On nodes with SMT, a core counts as [more than one "
                    "CPU](performance.md#cores-and-hardware-threads), so a job may get more CPUs "
                    "than it asked for.")
           : ""});
  page.prose(facts.text.pages.jobs);

  const auto is_ordinary = [usual = facts.main_architecture()](const Place& place) {
    return place.nodes->cpu.family() == usual;
  };
  const Cookbook book{page, facts, places, only(places, is_ordinary),
                      only(places_of(facts, Size::part_of_a_node), is_ordinary)};
  for (const auto write : {serial, threaded, array, mpi_scripts, large_memory, gpu_scripts,
                           other_architecture, preemptible})
    write(book);
  licences(page, facts);
}

}  // namespace cw::guide
