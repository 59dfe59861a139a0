#pragma once

#include <functional>

/// What Ctrl-C does to work in hand, and likewise SIGTERM, SIGHUP and SIGPIPE.
namespace cw::os {

/// From now on such a signal waits for every `Uninterrupted`, grants every `LastWish`, and then
/// ends the process as it would have. One that is ignored, as under nohup, stays ignored. A forked
/// child has none of this.
void end_tidily_on_signals();

/// The next Ctrl-C is only noted, for `is_asked_to_stop`.
void note_next_interrupt();
bool is_asked_to_stop();

/// While one lives, on any thread, the signals wait. It is for short work that must end whole.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

/// What to do if a signal ends the process while this lives. The newest is granted first. It runs
/// in a signal handler, so it may make system calls, and may not allocate, lock or print.
class LastWish {
 public:
  explicit LastWish(std::function<void()> grant);
  LastWish(const LastWish&) = delete;
  LastWish& operator=(const LastWish&) = delete;
  ~LastWish();

 private:
  std::function<void()> grant_;
};

}  // namespace cw::os
