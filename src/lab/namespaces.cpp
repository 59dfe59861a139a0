#include "lab/namespaces.h"

#include <array>

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/process.h"

namespace cw::lab {
namespace {

/// The kernel refuses setgroups() in a user namespace with one user, and Slurm's daemons stop when
/// it fails. This filter, which children inherit, has the call do nothing and succeed.
Result<> ignore_setgroups() {
  std::array<sock_filter, 4> filter{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_setgroups, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog program{filter.size(), filter.data()};
  return os::succeeded(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program), "filter setgroups");
}

Result<> become_root_of_user_namespace() {
  const auto uid = geteuid();
  const auto gid = getegid();
  CW_TRY(os::succeeded(unshare(CLONE_NEWUSER), "make a user namespace"));
  CW_TRY(os::write_existing("/proc/self/setgroups", "deny"));
  CW_TRY(os::write_existing("/proc/self/uid_map", fmt::format("0 {} 1", uid)));
  CW_TRY(os::write_existing("/proc/self/gid_map", fmt::format("0 {} 1", gid)));
  return ignore_setgroups();
}

}  // namespace

Result<> enter_namespaces(bool single_user) {
  if (single_user) CW_TRY(become_root_of_user_namespace());
  CW_TRY(os::succeeded(
      unshare(CLONE_NEWNET | CLONE_NEWNS | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWPID),
      "make namespaces"));
  return mount("none", "/", nullptr, MS_REC | MS_PRIVATE);
}

Result<> try_namespaces(bool single_user) {
  auto pipe = os::make_pipe();
  CW_TRY(pipe);
  const pid_t child = fork();
  CW_TRY(os::succeeded(child, "fork"));
  if (child == 0) {
    // A container may allow the namespaces and still mask /sys, and then no new one can be mounted.
    const auto entered =
        enter_namespaces(single_user).and_then([] { return mount("sysfs", "/sys", "sysfs"); });
    _exit(entered || os::write_all(pipe->write, entered.error().message, "a pipe") ? 0 : 1);
  }
  pipe->write.close();
  std::string said;
  while (os::read_some(pipe->read, said)) {
  }
  os::wait_for(child);
  if (said.empty()) return {};
  return failure("{}; {}", said,
                 single_user ? "run as root, or allow this user to make user namespaces"
                             : "in a container, the lab needs CAP_SYS_ADMIN and CAP_NET_ADMIN");
}

Result<> mount(const std::string& source, const os::Path& target, const char* type,
               unsigned long flags, const char* options) {
  return os::succeeded(::mount(source.c_str(), target.c_str(), type, flags, options),
                       fmt::format("mount {} on {}", source, target.string()));
}

Result<> mount_tmpfs(const os::Path& target, const char* options) {
  CW_TRY(os::make_directories(target));
  return mount("tmpfs", target, "tmpfs", 0, options);
}

Result<> bind(const os::Path& source, const os::Path& target) {
  std::error_code error;
  if (!os::exists(target))
    CW_TRY(is_directory(source, error) ? os::make_directories(target)
                                       : os::create_file(target, ""));
  return mount(source, target, nullptr, MS_BIND | MS_REC);
}

os::Path seen_by(pid_t process, const os::Path& path) {
  return fmt::format("/proc/{}/root{}", process, path.native());
}

}  // namespace cw::lab
