#include "os/interrupt.h"

#include <array>
#include <atomic>
#include <csignal>
#include <limits>
#include <mutex>
#include <tuple>
#include <vector>

#include <pthread.h>
#include <unistd.h>

namespace cw::os {
namespace {

constexpr std::array endings{SIGINT, SIGTERM, SIGHUP, SIGPIPE};

/// How many `Uninterrupted` live; far below zero once the process is ending.
std::atomic<int> holds = 0;
std::atomic<int> waiting_signal = 0;
std::atomic<bool> notes_interrupt = false;
std::atomic<bool> asked_to_stop = false;

/// It changes only under a hold, so the handler reads it without the mutex. It is never destroyed,
/// since a signal may come during exit.
auto& wishes = *new std::vector<const std::function<void()>*>;
std::mutex wishes_mutex;

void end_unless_held() {
  const int signal = waiting_signal;
  int none = 0;
  if (signal == 0 || !holds.compare_exchange_strong(none, std::numeric_limits<int>::min())) return;
  for (const auto* wish : wishes) (*wish)();
  std::ignore = std::signal(signal, SIG_DFL);
  std::ignore = std::raise(signal);
  _exit(128 + signal);  // A container's first process cannot be signalled to death.
}

void on_signal(int signal) {
  if (signal == SIGINT && notes_interrupt.exchange(false)) {
    asked_to_stop = true;
    return;
  }
  waiting_signal = signal;
  end_unless_held();
}

/// SA_NODEFER lets the handler's own `raise` through.
void catch_signal(int signal) {
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART | SA_NODEFER;
  sigaction(signal, &action, nullptr);
}

auto handler_of(int signal) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  return action.sa_handler;
}

void forget_in_child() {
  for (const int signal : endings) {
    if (handler_of(signal) == on_signal) std::ignore = std::signal(signal, SIG_DFL);
  }
  waiting_signal = 0;
  holds = 1;  // Nothing ends it here, and a hold that it inherits may still be let go.
  wishes_mutex.unlock();
}

}  // namespace

void end_tidily_on_signals() {
  pthread_atfork([] { wishes_mutex.lock(); }, [] { wishes_mutex.unlock(); }, forget_in_child);
  for (const int signal : endings) {
    if (handler_of(signal) != SIG_IGN) catch_signal(signal);
  }
  // A write past `ulimit -f` then fails as it does on a full disk. An ignored signal would stay so
  // in a program that takes our place.
  std::ignore = std::signal(SIGXFSZ, [](int /*signal*/) {});
}

void note_next_interrupt() {
  notes_interrupt = true;
  catch_signal(SIGINT);
}

bool is_asked_to_stop() { return asked_to_stop; }

Uninterrupted::Uninterrupted() {
  if (holds++ >= 0) return;
  while (true) pause();  // Another thread is ending the process.
}

Uninterrupted::~Uninterrupted() {
  --holds;
  end_unless_held();
}

LastWish::LastWish(std::function<void()> grant) : grant_(std::move(grant)) {
  const Uninterrupted hold;
  const std::scoped_lock lock(wishes_mutex);
  wishes.insert(wishes.begin(), &grant_);
}

LastWish::~LastWish() {
  const Uninterrupted hold;
  const std::scoped_lock lock(wishes_mutex);
  std::erase(wishes, &grant_);
}

}  // namespace cw::os
