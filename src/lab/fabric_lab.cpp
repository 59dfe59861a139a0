#include "lab/fabric_lab.h"

#include <array>
#include <csignal>

#include <sys/prctl.h>
#include <unistd.h>

#include "lab/installation.h"
#include "lab/namespaces.h"
#include "text/text.h"

namespace cw::lab {
namespace {

using os::operator+;

constexpr auto needs = std::to_array<Need>({{"opensm", "opensm"},
                                            {"ibsim", "ibsim-utils"},
                                            {"ibsim-run", "ibsim-utils"},
                                            {"ibnetdiscover", "infiniband-diags"},
                                            {"dump_fts", "infiniband-diags"}});
constexpr const char* plugin_name = "libclusterwright.so";
constexpr const char* folder = "/run/fabric";
constexpr Duration patience{300};

/// The parts of a run, in the order in which they cross the pipe.
constexpr std::array parts{&FabricRun::failure, &FabricRun::opensm_conf, &FabricRun::log,
                           &FabricRun::capture, &FabricRun::tables,      &FabricRun::path_sls};

/// Of two lines with one key, OpenSM takes the later.
std::string overlay(const FabricPlan& plan) {
  return fmt::format(
      "\n# The lab's own settings.\n"
      "guid 0\ndaemon FALSE\nconsole off\ntransaction_timeout 5000\nforce_log_flush TRUE\n"
      "log_flags {1}\nlog_file {0}/opensm.log\ndump_files_dir {0}\nevent_db_dump_file {0}/events\n",
      folder, plan.wants_path_sls ? "0x43" : "0x03");
}

std::string read_or_empty(const os::Path& path) { return os::read_file(path).value_or(""); }
bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// An OpenSM that found a real adapter would take over a real fabric. It also writes to syslog.
Result<> hide_this_machine() {
  if (os::exists("/dev/log")) CW_TRY(bind("/dev/null", "/dev/log"));
  for (const auto* path :
       {"/dev/infiniband", "/etc/opensm", "/etc/rdma", "/etc/infiniband-diags", "/run"}) {
    if (os::exists(path)) CW_TRY(mount_tmpfs(path));
  }
  return {};
}

/// The library that stands in for the adapter keeps its files in the working directory.
os::Command client(const std::string& program, const os::Words& arguments) {
  return {os::Words{"ibsim-run", os::find_program(program).value_or(program)} + arguments,
          {fmt::format("LD_LIBRARY_PATH={}", folder), fmt::format("OSM_CACHE_DIR={}", folder),
           fmt::format("OSM_TMP_DIR={}", folder)}};
}

/// Starts a daemon and waits until `file` holds one of `signs`.
Result<> start(std::string_view name, const os::Command& command, const os::Path& file,
               const os::Words& signs) {
  const auto output = fmt::format("{}.out", name);
  const auto daemon = os::spawn(command, output);
  CW_TRY(daemon);
  bool ended = false;
  const bool in_time = os::wait_until(patience, [&] {
    const auto text = read_or_empty(file);
    ended = os::reap_if_ended(*daemon).has_value();
    return ended || std::ranges::any_of(signs, [&](auto& sign) { return holds(text, sign); });
  });
  if (!in_time) return failure("{} was not ready after {} s", name, patience.seconds);
  if (ended)
    return failure("{} stopped: {}", name, text::words("?\n" + read_or_empty(output), "\n").back());
  return {};
}

Result<> bring_up(const FabricInstallation& installation, const FabricPlan& plan, FabricRun& run) {
  const auto plugin = os::read_file(installation.plugin);
  CW_TRY(plugin);
  CW_TRY(hide_this_machine());
  CW_TRY(os::make_directories(folder));
  CW_TRY(os::succeeded(chdir(folder), "enter the lab's folder"));
  run.opensm_conf = plan.opensm_conf + overlay(plan);
  CW_TRY(os::create_file(os::Path(folder) / plugin_name, *plugin));
  CW_TRY(os::create_file(os::Path(folder) / "fabric.net", plan.net_file));
  CW_TRY(os::create_file(os::Path(folder) / "opensm.conf", run.opensm_conf));

  CW_TRY(start("ibsim",
               {os::Words{"ibsim", "-s", "-n"} + plan.ibsim_options + os::Words{"fabric.net"}},
               "/proc/self/net/unix", {"@sim:ctl"}));
  const auto swept = start("opensm", client("opensm", {"--config", "opensm.conf"}), "opensm.log",
                           {"SUBNET UP", "No routing engine able"});
  run.log = read_or_empty("opensm.log");
  CW_TRY(swept);
  if (!holds(run.log, "SUBNET UP")) return failure("no routing engine took the fabric");
  return {};
}

Result<> read_back(FabricRun& run) {
  auto capture = os::output_of(client("ibnetdiscover", {"--timeout", "5000"}), patience);
  if (!capture) return failure("ibnetdiscover failed: {}", capture.error().message);
  run.capture = std::move(*capture);
  auto tables = os::output_of(client("dump_fts", {"--no_dests", "--timeout", "5000"}), patience);
  if (!tables) return failure("dump_fts failed: {}", tables.error().message);
  run.tables = std::move(*tables);
  run.path_sls = read_or_empty("clusterwright-path-sl.dump");
  return {};
}

[[noreturn]] void tell(const FabricRun& run, const os::Descriptor& pipe) {
  for (const auto part : parts) std::ignore = os::write_all(pipe, run.*part + '\0', "a pipe");
  _exit(0);
}

/// Each of the two processes ends with its parent. The second is PID 1, and takes all else with it.
[[noreturn]] void run_apart(const FabricInstallation& installation, const FabricPlan& plan,
                            const os::Descriptor& pipe) {
  if (const auto entered = enter_namespaces(installation.single_user); !entered)
    tell({entered.error().message}, pipe);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const pid_t init = fork();
  if (init < 0) tell({os::system_failure("fork").value().message}, pipe);
  if (init > 0) _exit(os::wait_for(init));

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  FabricRun run;
  const auto done = bring_up(installation, plan, run).and_then([&] { return read_back(run); });
  if (!done) run.failure = done.error().message;
  tell(run, pipe);
}

}  // namespace

Result<FabricInstallation> find_fabric_installation() {
  CW_TRY(find_programs(needs));
  const auto plugin = find_beside_us(plugin_name);
  if (!plugin) {
    return failure(
        "{} did not come with this program; build again with the packages libopensm-dev and "
        "libibumad-dev",
        plugin_name);
  }
  FabricInstallation installation{*plugin, geteuid() != 0};
  CW_TRY(try_namespaces(installation.single_user));
  return installation;
}

FabricRun simulate_fabric(const FabricInstallation& installation, const FabricPlan& plan) {
  auto pipe = os::make_pipe();
  if (!pipe) return {pipe.error().message};
  const pid_t child = fork();
  if (child < 0) return {os::system_failure("fork").value().message};
  if (child == 0) run_apart(installation, plan, pipe->write);

  pipe->write.close();
  std::string told;
  while (os::read_some(pipe->read, told)) {
  }
  os::wait_for(child);
  auto pieces = text::split(told, '\0');
  if (pieces.size() != parts.size() + 1) return {"the lab was stopped"};
  FabricRun run;
  for (std::size_t i = 0; i < parts.size(); ++i) run.*parts[i] = std::move(pieces[i]);
  return run;
}

}  // namespace cw::lab
