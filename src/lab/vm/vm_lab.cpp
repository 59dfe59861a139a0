#include "lab/vm/vm_lab.h"

#include <ranges>

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <sched.h>
#include <unistd.h>

#include "hostlist/hostlist.h"
#include "lab/namespaces.h"
#include "lab/registry.h"
#include "lab/vm/guest.h"
#include "lab/vm/image.h"
#include "lab/vm/reduce.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::lab::vm {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Setup, name, cluster, server, max_nodes, image, has_kvm)

namespace {

using os::Words;
using os::operator+;

constexpr auto needs = std::to_array<Need>({{"qemu-system-x86_64", "qemu-system-x86"},
                                            {"mmdebstrap", "mmdebstrap"},
                                            {"apt-ftparchive", "apt-utils"},
                                            {"mke2fs", "e2fsprogs"},
                                            {"ovs-vswitchd", "openvswitch-switch"},
                                            {"ip", "iproute2"},
                                            {"ssh", "openssh-client"},
                                            {"ansible-playbook", "ansible-core"}});

/// Some hypervisors offer /dev/kvm to their guests without the CPU's support, and it boots no
/// ordinary kernel.
bool has_kvm() {
  const auto flags = text::words(os::read_file("/proc/cpuinfo").value_or(""));
  return (contains(flags, "vmx") || contains(flags, "svm")) && access("/dev/kvm", R_OK | W_OK) == 0;
}

os::Path in_lab(std::string_view name) { return os::Path(directory) / name; }

Result<> furnish(const Setup& setup) {
  CW_TRY(mount_tmpfs("/run"));
  CW_TRY(mount("sysfs", "/sys", "sysfs"));
  CW_TRY(mount_tmpfs(directory, "mode=700"));
  CW_TRY(os::create_file(in_lab("ssh_config"),
                         fmt::format("IdentityFile {0}/key\nIdentitiesOnly yes\n"
                                     "UserKnownHostsFile {0}/known_hosts\n"
                                     "StrictHostKeyChecking accept-new\nLogLevel ERROR\n"
                                     "KexAlgorithms curve25519-sha256\n",
                                     directory)));
  CW_TRY(os::output_of({{"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", in_lab("key")}},
                       Duration{30}));
  CW_TRY(os::output_of({{"sh", "-ec", switch_script()}, os::current_environment()}, Duration{60}));
  return os::create_file(in_lab("setup.json"), nlohmann::json(setup).dump());
}

}  // namespace

Result<Launch> VmLab::begin(const Cluster& cluster, const std::string& name, int max_nodes,
                            const Progress& progress) {
  if (geteuid() != 0) return failure("a lab of virtual machines needs root");
  CW_TRY(find_programs(needs));
  CW_TRY(try_namespaces(false));
  const auto image = guest_image(reduce(cluster, max_nodes), progress);
  CW_TRY(image);
  const Setup setup{name, cluster.name, controller_host(cluster), max_nodes, *image, has_kvm()};
  auto launch = Launch::begin_empty(name, [&] { return furnish(setup); });
  CW_TRY(launch);
  CW_TRY(launch->await_ready(progress));
  return launch;
}

std::optional<VmLab> VmLab::open(const std::string& name) {
  const auto init = registry::find(name);
  if (!init) return std::nullopt;
  const auto text = os::read_file(seen_by(*init, in_lab("setup.json")));
  if (!text) return std::nullopt;
  return VmLab(*init, nlohmann::json::parse(*text).get<Setup>());
}

std::map<std::string, std::string> VmLab::guests() const {
  std::map<std::string, std::string> addresses;
  for (const auto& path : os::find_files(seen_by(init_, in_lab("*.address"))))
    addresses[os::Path(path).stem()] = os::read_file(path).value_or("");
  return addresses;
}

Cluster VmLab::reduced(const Cluster& cluster) const {
  const auto running = guests();
  const auto names = std::views::keys(running);
  return reduce(cluster, setup_.max_nodes, {names.begin(), names.end()});
}

Result<deploy::Reach> VmLab::enter() const {
  std::error_code error;
  const auto here = std::filesystem::current_path(error);
  for (const auto* kind : {"net", "mnt"}) {
    const os::Descriptor space(
        ::open(fmt::format("/proc/{}/ns/{}", init_, kind).c_str(), O_RDONLY | O_CLOEXEC));
    CW_TRY(os::succeeded(setns(space.get(), 0), "enter the lab"));
  }
  std::filesystem::current_path(here, error);
  // Two labs may have guests with one address.
  setenv("ANSIBLE_SSH_CONTROL_PATH_DIR", in_lab("connections").c_str(), 1);
  return deploy::Reach{.ssh_config = in_lab("ssh_config")};
}

Result<> VmLab::boot(const Cluster& reduced, const deploy::Reach& reach,
                     const Progress& progress) const {
  const auto key = os::read_file(in_lab("key.pub"));
  CW_TRY(key);
  auto running = guests();
  Words started;
  for (const auto& [host, connections] : connections_by_host(reduced)) {
    if (running.contains(host)) continue;
    const Guest guest{host, static_cast<int>(running.size()), connections,
                      host == setup_.server ? server_memory_mib : node_memory_mib,
                      text::words(*key).at(1)};
    const Words in_its_processes{"nsenter", fmt::format("--pid=/proc/{}/ns/pid", init_), "sh",
                                 "-ec"};
    const auto output = os::output_of(
        {in_its_processes + Words{guest_script(setup_, guest)}, os::current_environment()},
        Duration{120});
    if (!output) return failure("cannot start the guest {}: {}", host, output.error().message);
    running[host] = to_string(connections.front().address.value_or(Ipv4{}));
    CW_TRY(os::create_file(in_lab(host + ".address"), running[host]));
    started.push_back(host);
  }
  if (started.empty()) return {};
  progress(fmt::format("booting {}, {}", hostlist::fold(started),
                       setup_.has_kvm ? "with KVM" : "emulated, as there is no KVM"));
  auto by_address = reach;
  by_address.addresses = running;
  for (const auto& host : started) {
    if (os::wait_until(Duration{900}, [&] {
          return by_address.run(host, "true", Duration{60}).has_value() || sleep(2) != 0;
        }))
      continue;
    const auto console = os::read_file(in_lab(host + ".console")).value_or("");
    return failure("the guest {} takes no SSH connection. Its console ends:\n{}", host,
                   console.substr(console.size() - std::min<std::size_t>(console.size(), 1500)));
  }
  return {};
}

Result<os::Command> VmLab::interactive(const deploy::Reach& reach, const Seat& seat,
                                       const Words& words) const {
  const auto host = seat.host.empty() ? setup_.server : seat.host;
  const auto addresses = guests();
  if (!addresses.contains(host)) {
    const auto names = std::views::keys(addresses);
    return failure("the lab has no host {}; it has {}", text::quote(host),
                   text::series({names.begin(), names.end()}));
  }
  const Words login{"runuser", "--login", seat.user.empty() ? "root" : seat.user};
  const auto remote = words.empty() ? login : login + Words{"--command", deploy::shell_line(words)};
  return os::Command{Words{"ssh"} + reach.ssh_options() +
                         Words{words.empty() ? "-t" : "-T", "root@" + addresses.at(host),
                               deploy::shell_line(remote)},
                     os::current_environment()};
}

}  // namespace cw::lab::vm
