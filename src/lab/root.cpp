#include "lab/root.h"

#include <sys/mount.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "lab/inside.h"
#include "lab/namespaces.h"
#include "lab/veneer.h"
#include "model/installed.h"

namespace cw::lab {
namespace {

namespace fs = std::filesystem;

/// Where the new root is put together. Any directory would do: only this namespace sees the mount.
os::Path staged(const os::Path& path = "") { return "/run" / path.relative_path(); }

Result<> link(const os::Path& target, const os::Path& name) {
  return os::succeeded(symlink(target.c_str(), name.c_str()), "link " + name.string());
}

Result<std::vector<os::Path>> entries_of(const os::Path& directory) {
  std::error_code error;
  std::vector<os::Path> entries(fs::directory_iterator(directory, error), {});
  if (error) return failure("cannot list {}: {}", directory.string(), error.message());
  return entries;
}

Result<> bind_read_only(const os::Path& source, const os::Path& target) {
  CW_TRY(bind(source, target));
  // In a user namespace, a remount must repeat the restrictions that the mount came with.
  struct statvfs mounted{};
  statvfs(target.c_str(), &mounted);
  return mount(
      "none", target, nullptr,
      MS_BIND | MS_REMOUNT | MS_RDONLY | (mounted.f_flag & (ST_NOSUID | ST_NODEV | ST_NOEXEC)));
}

Result<> show_machine() {
  const std::vector<std::string> own{"/etc", "/var", "/run", "/dev", "/proc", "/sys", "/lab"};
  const auto entries = entries_of("/");
  CW_TRY(entries);
  for (const auto& entry : *entries) {
    std::error_code error;
    if (contains(own, entry.string())) continue;
    if (fs::is_symlink(entry, error)) {
      CW_TRY(link(fs::read_symlink(entry, error), staged(entry)));
    } else if (fs::is_directory(entry, error)) {
      CW_TRY(entry == "/usr" ? bind_read_only(entry, staged(entry)) : bind(entry, staged(entry)));
    }
  }
  return {};
}

bool is_in_etc(const std::string& path) { return path.starts_with("etc/"); }

/// The lab's files, and a link to each entry of the machine's /etc that they do not replace.
Result<> make_etc(const Plan& plan) {
  for (const auto& [path, file] : plan.files) {
    if (is_in_etc(path)) CW_TRY(os::create_file(staged(path), file.content, file.mode));
  }
  std::string key(128, '\0');
  CW_TRY(os::succeeded(getrandom(key.data(), key.size(), 0), "make a MUNGE key"));
  CW_TRY(os::create_file(staged("/etc/munge/munge.key"), key, 0600));

  // Ganesha reads it, and a system that has never booted lacks it.
  CW_TRY(link("/proc/self/mounts", staged("/etc/mtab")));
  CW_TRY(bind_read_only("/etc", staged("/.etc")));
  const auto entries = entries_of("/etc");
  CW_TRY(entries);
  for (const auto& entry : *entries) {
    if (!os::exists(staged(entry))) CW_TRY(link("/.etc" / entry.filename(), staged(entry)));
  }
  return {};
}

Result<> make_dev(const Plan& plan) {
  for (const auto* device :
       {"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty"}) {
    CW_TRY(bind(device, staged(device)));
  }
  CW_TRY(os::make_directories(staged("/dev/pts")));
  CW_TRY(mount("devpts", staged("/dev/pts"), "devpts", 0, "newinstance,ptmxmode=666"));
  CW_TRY(link("pts/ptmx", staged("/dev/ptmx")));
  CW_TRY(link("/proc/self/fd", staged("/dev/fd")));
  CW_TRY(link("fd/0", staged("/dev/stdin")));
  CW_TRY(link("fd/1", staged("/dev/stdout")));
  CW_TRY(link("fd/2", staged("/dev/stderr")));
  for (const auto& device : plan.devices) CW_TRY(bind("/dev/null", staged(device)));
  return {};
}

Result<> make_lab_directory(const Plan& plan) {
  const auto give = [&](const os::Path& path, int uid) -> Result<> {
    if (plan.installation.single_user) return {};
    return os::succeeded(chown(staged(path).c_str(), uid, -1),
                         "change the owner of " + path.string());
  };
  const auto make = [&](const os::Path& path, int uid) {
    return os::make_directories(staged(path)).and_then([&] { return give(path, uid); });
  };
  for (const auto& [name, uid] : plan.users) CW_TRY(make(home_of(name), uid));
  for (const auto& host : plan.hosts) CW_TRY(make(os::Path(log_directory) / host.name, slurm_uid));
  CW_TRY(make(state_directory, slurm_uid));
  CW_TRY(give("/etc/slurm/slurmdbd.conf", slurm_uid));

  CW_TRY(bind_read_only(own_path(), staged(program_in_lab)));

  // A copy, since the lab's users may not be able to reach the directory that holds ours.
  if (!plan.installation.mpi_probe) return {};
  return os::read_file(*plan.installation.mpi_probe).and_then([](const std::string& program) {
    return os::create_file(staged(mpi_probe_path), program, 0755);
  });
}

/// The shared files that lie among the machine's, and our own program.
Result<> add_veneer(const Plan& plan) {
  auto files = plan.files;
  std::erase_if(files, [](const auto& file) { return is_in_etc(file.first); });
  auto veneer = Veneer::begin("/.machine");
  CW_TRY(veneer);
  CW_TRY(veneer->add(plan.directories, files));
  return veneer->show(program_in_lab, installed_program);
}

}  // namespace

Result<> enter_root(const Plan& plan) {
  umask(022);
  CW_TRY(mount_tmpfs(staged()));
  CW_TRY(show_machine());
  CW_TRY(make_etc(plan));
  CW_TRY(make_dev(plan));
  CW_TRY(make_lab_directory(plan));
  for (const auto* directory : {"/proc", "/sys", "/var", "/run"})
    CW_TRY(os::make_directories(staged(directory)));
  CW_TRY(mount("proc", staged("/proc"), "proc"));
  // A new sysfs shows this namespace's network devices, and none of the machine's cgroups.
  CW_TRY(mount("sysfs", staged("/sys"), "sysfs"));

  CW_TRY(os::succeeded(chdir(staged().c_str()), "enter the lab's root"));
  CW_TRY(os::succeeded(syscall(SYS_pivot_root, ".", "."), "switch to the lab's root"));
  CW_TRY(os::succeeded(umount2(".", MNT_DETACH), "let go of the machine's root"));
  CW_TRY(os::succeeded(chdir("/"), "enter the lab's root"));
  return add_veneer(plan);
}

}  // namespace cw::lab
