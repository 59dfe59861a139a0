#include "os/interrupt.h"

#include <csignal>
#include <cstdio>
#include <thread>

#include <gtest/gtest.h>
#include <unistd.h>

#include "os/process.h"

namespace cw::os {
namespace {

using testing::ExitedWithCode;
using testing::KilledBySignal;

void tell(std::string_view word) { std::ignore = write(STDERR_FILENO, word.data(), word.size()); }

/// Whoever started the tests may have had the signal ignored.
void begin_with(int signal) {
  std::ignore = std::signal(signal, SIG_DFL);
  end_tidily_on_signals();
}

TEST(InterruptDeathTest, WaitsForAnotherThreadsWorkAndThenGrantsTheWishesThatLive) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    const auto work = [&] {
      begin_with(signal);
      const LastWish older([] { tell("older"); });
      const LastWish newer([] { tell("newer "); });
      {
        const LastWish gone([] { tell("gone "); });
      }
      const Uninterrupted whole;
      std::thread([&] { std::ignore = std::raise(signal); }).join();
      tell("finished ");
    };
    EXPECT_EXIT(work(), KilledBySignal(signal), "^finished newer older$");
  }
}

TEST(InterruptDeathTest, LeavesAnIgnoredSignalAlone) {
  const auto work = [] {
    std::ignore = std::signal(SIGHUP, SIG_IGN);
    end_tidily_on_signals();
    _exit(std::raise(SIGHUP));
  };
  EXPECT_EXIT(work(), ExitedWithCode(0), "");
}

TEST(InterruptDeathTest, NotesOneCtrlCAndObeysTheSecond) {
  const auto work = [] {
    begin_with(SIGINT);
    note_next_interrupt();
    for (int presses = 0; presses < 2; ++presses) {
      tell(is_asked_to_stop() ? "asked" : "working ");
      std::ignore = std::raise(SIGINT);
    }
  };
  EXPECT_EXIT(work(), KilledBySignal(SIGINT), "^working asked$");
}

TEST(InterruptDeathTest, AForkedChildGrantsNoneOfItsParentsWishes) {
  const auto work = [] {
    begin_with(SIGTERM);
    const LastWish wish([] { tell("granted"); });
    const pid_t child = fork();
    if (child == 0) _exit(std::raise(SIGTERM));
    _exit(wait_for(child));
  };
  EXPECT_EXIT(work(), ExitedWithCode(128 + SIGTERM), "^$");
}

TEST(InterruptDeathTest, LetsARunningCommandTidyUpAndWaitsForIt) {
  const auto mark = std::filesystem::temp_directory_path() / fmt::format("cw-mark-{}", getpid());
  const auto work = [&] {
    begin_with(SIGHUP);
    const auto* script = R"(trap 'echo ended >"$0"; exit' TERM; sleep 60 & kill -HUP $PPID; wait)";
    std::ignore = run({{"sh", "-c", script, mark}, current_environment()}, Duration{60});
  };
  EXPECT_EXIT(work(), KilledBySignal(SIGHUP), "");
  EXPECT_EQ(read_file(mark).value_or(""), "ended\n");
  std::filesystem::remove(mark);
}

}  // namespace
}  // namespace cw::os
