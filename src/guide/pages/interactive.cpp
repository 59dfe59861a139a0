#include <algorithm>

#include "guide/pages/pages.h"
#include "guide/samples.h"
#include "guide/wording.h"

namespace cw::guide {
namespace {

Draft shell(Options options) { return {std::move(options), {"--pty", "bash"}}; }

std::optional<Fitted> cpu_session(const Facts& facts, const Places& places) {
  const auto draft = [&](const Place& place, int cores) {
    auto session = shell({{fmt::format("--cpus-per-task={}", cores * place.nodes->cpus_per_core())},
                          memory_for(facts, place, cores, Bytes::from_gib(2))});
    session.needs_its_class = place.nodes->cpu.family() != facts.main_architecture();
    return session;
  };
  const auto most = [](const Place& place) { return std::min(4, job_cores(*place.nodes)); };
  return fit_first(facts, places, most, 1, draft);
}

void show(Chapter& page, const Markdown& title, const std::optional<Fitted>& session) {
  if (!session) return;
  page.section(title);
  page.show_with_grant(session->example);
}

void allocation(Chapter& page, const Facts& facts, const Places& places) {
  const auto draft = [&](const Place& place, int tasks) {
    return Draft{.options = {{"--nodes=1"},
                             {fmt::format("--ntasks={}", tasks)},
                             memory_for(facts, place, tasks, Bytes::from_gib(2))},
                 .launcher = "salloc"};
  };
  const auto most = [](const Place& place) { return std::min(4, job_cores(*place.nodes)); };
  const auto fitted = fit_first(facts, places, most, 2, draft);
  if (!fitted) return;
  page.section("For parallel programs");
  page.say(
      "`salloc` holds resources for you and gives you a shell {}. Each `srun` from that shell runs "
      "on them at once, with no new wait in the queue.",
      has_option(facts.settings, "LaunchParameters", "use_interactive_step") ? "on the first node"
                                                                             : "where you are");
  page.show_with_grant(fitted->example);
}

}  // namespace

void write_interactive(Chapter& page, const Facts& facts) {
  page.say(
      "An interactive session is a job that gives you a shell on a compute node. Use one to "
      "compile, to test, and for anything too heavy for a login node. It waits in the queue like "
      "any job, and ends when you type `exit`, when its time is up, or when your connection "
      "drops.");
  page.prose(facts.text.pages.interactive);

  const auto places = places_of(facts, Size::part_of_a_node);
  const auto is_usual = [usual = facts.main_architecture()](const Place& place) {
    return place.nodes->cpu.family() == usual;
  };
  const auto usual = interactive_first(only(places, is_usual));
  show(page, "On a compute node", cpu_session(facts, usual));

  const auto kinds = featured_gpus(facts);
  for (const auto* kind : kinds) {
    const auto draft = [&](const Place& place) {
      return shell(gpu_options(facts, place, *kind, 1, false));
    };
    show(page, kinds.size() > 1 ? markup("With a GPU: {}", gpu_name(kind->gpus)) : "With a GPU",
         fit_first(facts, interactive_first(places_with(places, *kind)), draft));
  }

  const auto others =
      only(places, [&](const Place& place) { return !is_usual(place) && !place.has_gpus(); });
  if (!others.empty()) {
    show(page, markup("On the {} nodes", name_of(others.front().nodes->cpu.family())),
         cpu_session(facts, others));
  }
  allocation(page, facts, usual);
}

}  // namespace cw::guide
