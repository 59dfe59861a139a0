#include "cli/console.h"
#include "report/table.h"
#include "spec/built_in.h"
#include "spec/describe.h"

namespace cw::cli {
namespace {

std::string diagnostics_page() {
  const auto section = [](std::string_view title, const auto& codes) {
    auto text = fmt::format("\n## {}\n\n| Code | Severity | Meaning |\n|---|---|---|\n", title);
    for (const auto& code : codes)
      text += fmt::format("| `{}` | {} | {} |\n", code.name, name_of(code.severity), code.meaning);
    return text;
  };
  return "# Diagnostics\n\nEvery code, as `clusterwright reference diagnostics` prints it. An "
         "error "
         "in the cluster file stops\n`render`, `guide`, `lab` and `deliver`; a warning stops "
         "nothing. "
         "Past 50 of one code, the rest are\nonly counted.\n" +
         section("The cluster file", design_codes) + section("Importing", import_codes) +
         section("Jobs", job_codes) + section("Fabrics", fabric_codes);
}

std::string parts_tables() {
  const auto known = [](double figure, std::string text) {
    return report::Cell{figure > 0 ? std::move(text) : "-"};
  };
  const auto teraflops = [&](FlopRate rate) {
    return known(rate.per_second, fmt::format("{:.2f}", rate.per_second / 1e12));
  };
  std::vector<report::Row> cpus;
  for (const auto& cpu : spec::built_in_catalogue().cpus) {
    cpus.push_back({{cpu.name},
                    {cpu.microarchitecture.name},
                    {std::to_string(cpu.cores)},
                    {std::to_string(cpu.threads_per_core)},
                    known(cpu.cores_per_l3, std::to_string(cpu.cores_per_l3)),
                    teraflops(cpu.peak_fp64()),
                    {cpu.microarchitecture.gcc_flags}});
  }
  std::vector<report::Row> gpus;
  for (const auto& gpu : spec::built_in_catalogue().gpus) {
    gpus.push_back({{gpu.name},
                    {gpu.type},
                    {gpu.target},
                    {to_string(gpu.memory) + (gpu.shares_cpu_memory ? ", and the CPU's" : "")},
                    teraflops(gpu.fp64),
                    {gpu.link}});
  }
  return report::table(
             {"CPU", "MICROARCHITECTURE", "CORES", "THREADS", "CORES/L3", "FP64 TFLOPS", "GCC"},
             cpus, result_painter()) +
         '\n' +
         report::table({"GPU", "TYPE", "TARGET", "MEMORY", "FP64 TFLOPS", "LINK"}, gpus,
                       result_painter());
}

}  // namespace

Result<Exit> run_reference(const Arguments& arguments) {
  if (arguments.topic == "keys") print(spec::reference_page());
  if (arguments.topic == "schema") print(spec::json_schema());
  if (arguments.topic == "diagnostics") print(diagnostics_page());
  if (arguments.topic == "parts") print(parts_tables());
  return Exit::well;
}

}  // namespace cw::cli
