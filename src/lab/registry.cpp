#include "lab/registry.h"

#include <algorithm>
#include <set>

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "text/text.h"

namespace cw::lab::registry {
namespace {

std::string prefix() { return fmt::format("clusterwright/{}/", geteuid()); }

/// Calls bind() or connect() with the lab's address.
int reach(int (*call)(int, const sockaddr*, socklen_t), const os::Descriptor& socket,
          const std::string& name) {
  sockaddr_un address{.sun_family = AF_UNIX};
  const auto length = (prefix() + name).copy(&address.sun_path[1], sizeof address.sun_path - 1);
  return call(socket.get(), reinterpret_cast<const sockaddr*>(&address),
              static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + 1 + length));
}

os::Descriptor new_socket() {
  return os::Descriptor(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
}

bool is_delivers(std::string_view name) {
  constexpr std::string_view start = "deliver-";
  return name.starts_with(start) && text::whole_number(name.substr(start.size()));
}

}  // namespace

Result<os::Descriptor> claim(const std::string& name) {
  auto socket = new_socket();
  if (reach(::bind, socket, name) == 0) return socket;
  if (errno != EADDRINUSE) return os::system_failure("register the lab");
  return failure(
      "a lab named {0} is running; stop it with 'lab down --name {0}', or choose another --name",
      name);
}

// The kernel records who listens, and tells those who connect.
Result<> announce(const os::Descriptor& claim) {
  return os::succeeded(listen(claim.get(), SOMAXCONN), "register the lab");
}

void dismiss_callers(const os::Descriptor& claim) {
  while (os::Descriptor(accept4(claim.get(), nullptr, nullptr, SOCK_CLOEXEC))) {
  }
}

std::vector<std::string> names() {
  const auto ours = "@" + prefix();
  std::set<std::string> found;
  for (const auto& word : text::words(os::read_file("/proc/net/unix").value_or(""))) {
    if (word.starts_with(ours) && !is_delivers(std::string_view(word).substr(ours.size())))
      found.insert(word.substr(ours.size()));
  }
  return {found.begin(), found.end()};
}

std::optional<pid_t> find(const std::string& name) {
  const auto socket = new_socket();
  ucred peer{};
  socklen_t size = sizeof peer;
  if (reach(::connect, socket, name) != 0 ||
      getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0)
    return std::nullopt;
  // Any user can take any name, so only our own processes are believed.
  if (peer.uid != geteuid() || peer.pid <= 0) return std::nullopt;
  return peer.pid;
}

}  // namespace cw::lab::registry
