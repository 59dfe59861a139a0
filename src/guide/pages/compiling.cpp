#include <algorithm>
#include <set>

#include "guide/pages/pages.h"
#include "guide/request.h"
#include "guide/toolchain.h"
#include "guide/wording.h"
#include "model/software.h"
#include "text/shell.h"
#include "text/text.h"

namespace cw::guide {
namespace {

using Classes = std::vector<const NodeClass*>;

Classes classes_where(const Facts& facts, const std::function<bool(const NodeClass&)>& wanted) {
  Classes found;
  for (const NodeClass& nodes : facts.classes) {
    if (wanted(nodes)) found.push_back(&nodes);
  }
  return found;
}

bool has_avx512(const NodeClass& nodes) {
  return contains(nodes.cpu.microarchitecture.instruction_sets, "AVX-512");
}

bool spans_architectures(const Classes& classes) {
  return std::ranges::any_of(classes, [&](const NodeClass* nodes) {
    return nodes->cpu.family() != classes.front()->cpu.family();
  });
}

bool share_a_design(const Facts& facts) {
  return std::ranges::all_of(facts.classes, [&](const NodeClass& nodes) {
    return nodes.cpu.microarchitecture.name ==
           facts.classes.front().get().cpu.microarchitecture.name;
  });
}

/// Returns whether any class's flags are known.
bool flags_by_class(Chapter& page, const Facts& facts) {
  const auto rows = by_class(facts, [](const NodeClass& nodes) -> Cells {
    const auto& design = nodes.cpu.microarchitecture;
    if (design.gcc_flags.empty()) return {};
    return {generation(nodes.cpu), code(design.gcc_flags), design.gcc_since,
            code(design.intel_flags), text::join(design.instruction_sets, ", ")};
  });
  page.section("Flags for each processor");
  page.table({"Class", "Generation", "GCC flag", "From GCC", "Intel flag", "Instruction sets"},
             rows);
  const auto unknown = classes_where(
      facts, [](const NodeClass& nodes) { return nodes.cpu.microarchitecture.gcc_flags.empty(); });
  if (!unknown.empty()) {
    page.say(
        "To find the flag for {}, run `gcc -march=native -Q --help=target | grep march=` in an "
        "[interactive session](interactive.md) there.",
        rows.empty() ? "a node" : markup("the {} nodes", names(class_names(unknown))));
  }
  const auto intel_only = classes_where(facts, [](const NodeClass& nodes) {
    return nodes.cpu.microarchitecture.intel_flags.starts_with("-x");
  });
  if (!intel_only.empty())
    page.say("A program built with one of Intel's `-x` flags runs on Intel's processors only.");
  return !rows.empty();
}

Markdown illegal_instruction_warning(const Facts& facts) {
  const auto with = classes_where(facts, has_avx512);
  const auto without = classes_where(facts, [](const NodeClass& nodes) {
    const auto& design = nodes.cpu.microarchitecture;
    return design.architecture == Architecture::x86_64 && !design.instruction_sets.empty() &&
           !has_avx512(nodes);
  });
  auto text = markup(
      "`-march=native` builds for the machine that compiles, which may not be like the one that "
      "runs the job. A program that stops with `Illegal instruction` was built for a processor "
      "other than the one that it ran on.");
  if (with.empty() || without.empty()) return text;
  return text += markup(
             "Here, the {} nodes have AVX-512 and the {} nodes do not, so what is built for the "
             "former, or with `-march=x86-64-v4`, fails on the latter.",
             names(class_names(with)), names(class_names(without)));
}

Cells target_cells(const Classes& classes) {
  if (classes.empty()) return {};
  if (spans_architectures(classes)) return {"a build for each architecture", "", ""};
  const auto target = common_target(classes);
  if (!target) return {"no flag, or the oldest node's", "", ""};
  return {code(target->gcc_flags), target->gcc_since, code(target->intel_flags)};
}

void portable_targets(Chapter& page, const Facts& facts) {
  Grouped groups;
  for (const auto& queue : facts.queues)
    groups.add(queue.name, target_cells(classes_in(queue.shares)));
  auto rows = groups.rows();
  const auto usual = facts.main_architecture();
  const auto most = classes_where(facts, [&](const auto& n) { return n.cpu.family() == usual; });
  if (auto cells = target_cells(most); !cells.empty()) {
    const bool all = most.size() == facts.classes.size();
    cells.insert(cells.begin(),
                 all ? markup("**Any node**") : markup("**Any {} node**", name_of(usual)));
    rows.push_back(std::move(cells));
  }
  if (rows.empty()) return;
  page.section("The portable target");
  page.say(
      "A program must suit every node that its job may land on. These are the fastest targets that "
      "do. For a job that names several partitions, use one that covers them all.");
  page.table({"To run in", "GCC flag", "From GCC", "Intel flag"}, rows);
}

void build_systems(Chapter& page, const Facts& facts) {
  for (const auto& place : places_of(facts)) {
    const auto target = common_target(classes_in(place.queue->shares));
    if (!target || place.nodes->cpu.family() != facts.main_architecture()) continue;
    const auto flags = text::shell_word("-O3 " + target->gcc_flags);
    page.section("Passing the flags");
    page.say("For {}, with a `configure` script:", code(place.queue->name));
    page.listing(fmt::format("./configure CFLAGS={0} CXXFLAGS={0} \\\n    FCFLAGS={0}", flags));
    page.say("With CMake:");
    page.listing(
        fmt::format("cmake -B build -DCMAKE_C_FLAGS={0} \\\n    -DCMAKE_CXX_FLAGS={0} \\\n"
                    "    -DCMAKE_Fortran_FLAGS={0}",
                    flags));
    return;
  }
}

void driver_limit(Chapter& page, const Facts& facts) {
  const auto& driver = facts.text.nvidia_driver;
  const auto limit = newest_cuda(driver);
  Markdown text =
      "The driver sets the newest CUDA that you can use, in a container or a Conda "
      "environment as much as outside one.";
  if (limit) {
    text += markup("The nodes have driver {}, which supports {} CUDA {}{}.", driver,
                   limit->is_exact ? "up to" : "at least", limit->release,
                   limit->is_exact ? "" : " and all before it");
  }
  page.subsection("The driver's limit");
  page.paragraph(text +=
                 markup("`nvidia-smi` on a GPU node shows the limit as \"CUDA Version\". A later "
                        "toolkit of the same major release often works, but not where it relies on "
                        "PTX or on newer driver features; a later major release does not."));
}

void cuda(Chapter& page, const Facts& facts) {
  std::vector<Cells> rows;
  std::set<std::pair<std::size_t, std::string>> targets;  // So that sm_90 comes before sm_100.
  for (const auto& kind : facts.gpus) {
    const auto& target = kind.gpus.target;
    if (compute_capability(target).empty()) continue;
    targets.emplace(target.size(), target);
    rows.push_back({gpu_name(kind.gpus), compute_capability(target), code("-arch=" + target),
                    cuda_releases_for(target)});
  }
  page.table({"GPU", "Compute capability", "nvcc flag", "CUDA releases"}, rows);
  std::vector<std::string> flags;
  std::vector<std::string> numbers;
  for (const auto& [length, target] : targets) {
    flags.push_back(gencode_flag(target));
    numbers.push_back(target.substr(3));
  }
  if (!targets.empty()) {
    page.say("{}, with `nvcc` or with CMake:",
             targets.size() > 1 ? "To compile for all of them at once" : "In full");
    page.listing(
        fmt::format("nvcc -O3 {} -o my_program my_program.cu\n"
                    "cmake -B build -DCMAKE_CUDA_ARCHITECTURES={}",
                    text::join(flags, " \\\n    "), text::shell_word(text::join(numbers, ";"))));
  }
  if (spans_architectures(classes_where(facts, [](const auto& n) { return n.gpu_devices() > 0; })))
    page.say("The rest of the program still needs a build for each CPU architecture.");
  if (std::ranges::any_of(facts.gpus,
                          [](const GpuKind& kind) { return kind.gpus.target.empty(); })) {
    page.say(
        "{}, `nvidia-smi --query-gpu=name,compute_cap --format=csv` in a job gives the compute "
        "capability. If it says 8.0, build with `nvcc -arch=sm_80`.",
        rows.empty() ? "For an NVIDIA GPU" : "For any other NVIDIA GPU");
  }
}

void rocm(Chapter& page, const Facts& facts) {
  std::vector<Cells> rows;
  for (const auto& kind : facts.gpus) {
    if (kind.gpus.vendor == GpuVendor::amd && !kind.gpus.target.empty())
      rows.push_back({gpu_name(kind.gpus), code("--offload-arch=" + kind.gpus.target)});
  }
  page.table({"GPU", "hipcc flag"}, rows);
}

void gpu_code(Chapter& page, const Facts& facts) {
  if (facts.gpus.empty()) return;
  const bool nvidia = std::ranges::any_of(
      facts.gpus, [](const GpuKind& kind) { return kind.gpus.vendor == GpuVendor::nvidia; });
  page.section("GPU code");
  if (nvidia) cuda(page, facts);
  rocm(page, facts);
  page.subsection(nvidia ? "Where the CUDA toolkit comes from" : "Where ROCm comes from");
  page.prose(facts.text.gpu_toolkit);
  if (facts.text.gpu_toolkit.empty() && nvidia) {
    page.say(
        "`nvcc` is part of the CUDA toolkit, which is separate from the driver. If `nvcc "
        "--version` finds none, ask whether one is installed, or put one in a Conda environment or "
        "a container of your own; that needs no administrator.");
  }
  if (nvidia) driver_limit(page, facts);
}

}  // namespace

void write_compiling(Chapter& page, const Facts& facts) {
  page.say(
      "A program that is built for the processor that runs it can be much faster than a generic "
      "build. Compile in an [interactive session](interactive.md) on the kind of node that you "
      "will use.");
  page.prose(facts.text.pages.compiling);
  page.section("Compilers");
  if (facts.cluster.software && !facts.cluster.software->compilers.empty())
    page.say("[Software](software.md) lists the compilers and MPI libraries.");
  page.prose(facts.text.compilers);
  const bool known = flags_by_class(page, facts);
  page.warning(illegal_instruction_warning(facts));
  if (known) {
    if (!share_a_design(facts)) portable_targets(page, facts);
    build_systems(page, facts);
  }
  gpu_code(page, facts);
}

}  // namespace cw::guide
