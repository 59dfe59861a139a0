#pragma once

#include <array>
#include <tuple>

#include "handover/dossier.h"

/// Each field of result.json, declared once for the writer, the reader and the schema. A released
/// field is never renamed or removed. One that is added later must be a `std::optional`, which the
/// reader lets a file leave out.
namespace cw::handover {

template <class Member>
struct Field {
  const char* name;
  Member member;
  const char* help;
};

template <class Member>
Field(const char*, Member, const char*) -> Field<Member>;

template <class T>
struct Of {};

constexpr auto words(Of<Status> /*type*/) { return std::array{"pass", "fail", "not-run"}; }
constexpr auto words(Of<Origin> /*type*/) { return std::array{"hardware", "lab", "model"}; }
constexpr auto words(Of<Grade> /*type*/) { return std::array{"sound", "outlying", "failing"}; }
constexpr auto words(Of<Decision> /*type*/) {
  return std::array{"accepted", "incomplete", "rejected"};
}

constexpr auto fields(Of<NodeGroup> /*type*/) {
  using T = NodeGroup;
  return std::tuple{Field{"name", &T::name, "The node class."},
                    Field{"hosts", &T::hosts, "Its nodes, as a host range."},
                    Field{"nodes", &T::nodes, "How many they are."},
                    Field{"cpu", &T::cpu, "The processors of one."},
                    Field{"cores", &T::cores, "The cores of one."},
                    Field{"memory", &T::memory, "The memory of one, with its unit."},
                    Field{"gpus", &T::gpus, "The GPUs of one."}};
}

constexpr auto fields(Of<Description> /*type*/) {
  using T = Description;
  return std::tuple{Field{"name", &T::name, "Slurm's name for the cluster."},
                    Field{"title", &T::title, "People's name for it."},
                    Field{"description", &T::description, "The cluster file's own."},
                    Field{"slurm_version", &T::slurm_version, "The release it is designed for."},
                    Field{"nodes", &T::nodes, "Slurm's nodes."},
                    Field{"cores", &T::cores, "Their cores."},
                    Field{"gpus", &T::gpus, "Their GPUs."},
                    Field{"partitions", &T::partitions, "How many partitions it has."},
                    Field{"classes", &T::classes, "Its nodes, by class."},
                    Field{"picture", &T::picture, "Its machines and networks, in SVG."},
                    Field{"file", &T::file, "The path of the copy of the cluster file."},
                    Field{"sha256", &T::sha256, "The digest of that file."}};
}

constexpr auto fields(Of<Warning> /*type*/) {
  using T = Warning;
  return std::tuple{Field{"code", &T::code, "As 'clusterwright reference' lists it."},
                    Field{"severity", &T::severity, "'warning' or 'note'."},
                    Field{"line", &T::line, "In the cluster file."},
                    Field{"message", &T::message, "What is amiss."},
                    Field{"fix", &T::fix, "What to do about it."}};
}

constexpr auto fields(Of<Check> /*type*/) {
  using T = Check;
  return std::tuple{Field{"name", &T::name, "What is claimed."},
                    Field{"kind", &T::kind, "The subject, such as 'limits' or 'fabric'."},
                    Field{"status", &T::status, "How it came out."},
                    Field{"origin", &T::origin, "Where it is checked."},
                    Field{"detail", &T::detail, "The evidence, or why it was not run."}};
}

constexpr auto fields(Of<lab::Difference> /*type*/) {
  using T = lab::Difference;
  return std::tuple{Field{"why", &T::why, "The reason for these changes."},
                    Field{"changes", &T::changes, "The settings that the lab changed."}};
}

constexpr auto fields(Of<LinkLoad> /*type*/) {
  using T = LinkLoad;
  return std::tuple{Field{"routes", &T::routes, "A number of routes between hosts."},
                    Field{"links", &T::links, "The links that carry so many."}};
}

constexpr auto fields(Of<Fabric> /*type*/) {
  using T = Fabric;
  return std::tuple{
      Field{"network", &T::network, "The network's name."},
      Field{"topology", &T::topology, "'kns', 'fat-tree' or 'irregular'."},
      Field{"shape", &T::shape, "The topology in words."},
      Field{"engine", &T::engine, "What routed it."},
      Field{"hosts", &T::hosts, "Cabled adapter ports."},
      Field{"switches", &T::switches, "Switches."},
      Field{"lanes", &T::lanes, "The virtual lanes that the routes use."},
      Field{"loads", &T::loads, "Rising. A link is one direction of a cable between switches."},
      Field{"pairs_by_hops", &T::pairs_by_hops,
            "Ordered pairs of hosts, by the links between them."},
      Field{"picture", &T::picture, "Its switches and cables, in SVG."},
      Field{"oversubscription", &T::oversubscription, "Of a fat-tree; null if it has none."}};
}

constexpr auto fields(Of<Waits> /*type*/) {
  using T = Waits;
  return std::tuple{Field{"name", &T::name, "The partition or the size."},
                    Field{"jobs", &T::jobs, "Those that ran."},
                    Field{"mean_wait_s", &T::mean_s, "Their mean wait."},
                    Field{"median_wait_s", &T::median_s, "Their median wait."},
                    Field{"p95_wait_s", &T::p95_s, "The wait that 95% of them do not pass."},
                    Field{"max_wait_s", &T::max_s, "Their longest wait."}};
}

constexpr auto fields(Of<Queue> /*type*/) {
  using T = Queue;
  return std::tuple{
      Field{"arrivals_s", &T::arrivals_s, "For how long jobs were submitted."},
      Field{"span_s", &T::span_s, "From the first job to the last end."},
      Field{"lost", &T::lost, "Jobs that were refused, or would wait for ever."},
      Field{"cpu_utilisation", &T::cpu_utilisation, "A fraction, while jobs were submitted."},
      Field{"gpu_utilisation", &T::gpu_utilisation, "Likewise; null without GPUs."},
      Field{"all", &T::all, "The waits of all jobs."},
      Field{"by_partition", &T::by_partition, "The waits in each partition."},
      Field{"by_size", &T::by_size, "The waits of each size of job."},
      Field{"waiting", &T::waiting, "The mean number of waiting jobs, in equal steps of the span."},
      Field{"cpus", &T::cpus, "The fraction of the CPUs in use, in the same steps."},
      Field{"notes", &T::notes, "What the model assumed or left out."},
      Field{"is_site_mix", &T::is_site_mix, "Whether the cluster file gave the kinds of job."}};
}

constexpr auto fields(Of<judge::Fault> /*type*/) {
  using T = judge::Fault;
  return std::tuple{Field{"place", &T::place, "Its nodes."},
                    Field{"what", &T::what, "The figure, or how the test failed."},
                    Field{"file", &T::file, "The output, in the run's folder."}};
}

constexpr auto fields(Of<Figures> /*type*/) {
  using T = Figures;
  return std::tuple{
      Field{"grade", &T::grade, "Outlying: within the threshold, but behind its equals."},
      Field{"nodes", &T::nodes, "Where each was measured, as a host range."},
      Field{"values", &T::values, "One for each of those, in the criterion's unit."}};
}

constexpr auto fields(Of<Criterion> /*type*/) {
  using T = Criterion;
  return std::tuple{Field{"name", &T::criterion, "Such as 'hpl' or 'burn-in-starvation'."},
                    Field{"subject", &T::subject, "The node class or file system, if any."},
                    Field{"status", &T::status, "How it came out."},
                    Field{"origin", &T::origin, "Where it is measured."},
                    Field{"measured", &T::measured, "The worst figure, with its unit."},
                    Field{"threshold", &T::threshold, "What is required, with its unit."},
                    Field{"value", &T::value, "The worst figure as a number."},
                    Field{"limit", &T::limit, "The threshold as a number."},
                    Field{"unit", &T::unit, "Of those two."},
                    Field{"reference", &T::reference, "Where the threshold comes from."},
                    Field{"file", &T::file, "The worst figure's output, in the run's folder."},
                    Field{"line", &T::line, "In that file."},
                    Field{"detail", &T::detail, "The reason, in a sentence."},
                    Field{"culprits", &T::culprits, "The nodes or cables to look at."},
                    Field{"faults", &T::faults, "The results that fall short, the worst first."},
                    Field{"figures", &T::figures, "Every figure that says which nodes it is of."}};
}

constexpr auto fields(Of<judge::ChecklistLine> /*type*/) {
  using T = judge::ChecklistLine;
  return std::tuple{Field{"item", &T::item, "What the customer signs for."},
                    Field{"status", &T::status, "How it came out."},
                    Field{"origin", &T::origin, "Where it is shown."},
                    Field{"applies", &T::applies, "False if this cluster has nothing to show."},
                    Field{"detail", &T::detail, "The evidence, or what is lacking."}};
}

constexpr auto fields(Of<Run> /*type*/) {
  using T = Run;
  return std::tuple{
      Field{"folder", &T::folder, "The path of its raw outputs."},
      Field{"origin", &T::origin, "Where it ran."},
      Field{"is_rehearsal", &T::is_rehearsal, "Whether 'deliver' ran it, scaled down."},
      Field{"id", &T::id, "As 'accept run' named it; empty for loose outputs."},
      Field{"ended", &T::ended, "The day, in UTC; empty if it is not known."},
      Field{"verdict", &T::verdict, "Of this run alone."},
      Field{"criteria", &T::criteria, "The ruling on each criterion."},
      Field{"checklist", &T::checklist, "The list that the customer signs."},
      Field{"remarks", &T::remarks, "What was assumed or passed over."}};
}

constexpr auto fields(Of<Enclosure> /*type*/) {
  using T = Enclosure;
  return std::tuple{Field{"title", &T::title, "What it is."},
                    Field{"path", &T::path, "A file, or a folder with a final slash."},
                    Field{"count", &T::count, "The files in that folder."},
                    Field{"files", &T::files, "The first of them, by their paths in it."}};
}

constexpr auto fields(Of<Dossier> /*type*/) {
  using T = Dossier;
  return std::tuple{
      Field{"date", &T::date, "The day on which 'deliver' ran."},
      Field{"generator", &T::generator, "The program that ran, and its version."},
      Field{"cluster", &T::cluster, "As its file describes it; none of this is measured."},
      Field{"diagnostics", &T::diagnostics, "What 'check' says of the design."},
      Field{"checks", &T::checks, "Those of the model and the lab."},
      Field{"lab_differences", &T::lab_differences, "How the lab differed from production."},
      Field{"fabrics", &T::fabrics, "The modelled routes of each InfiniBand fabric."},
      Field{"queue", &T::queue, "The modelled queue; null if no job could be drawn or run."},
      Field{"contract", &T::contract, "The criteria as they stand before any result."},
      Field{"runs", &T::runs, "Acceptance runs, oldest first. The last on the hardware decides."},
      Field{"enclosures", &T::enclosures, "The other files. Every path is relative to this one."}};
}

}  // namespace cw::handover
