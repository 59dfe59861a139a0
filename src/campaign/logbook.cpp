#include "campaign/logbook.h"

#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/random.h>

#include "campaign/results_folder.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::campaign {
namespace {

std::string shown(const os::Path& path) { return text::printable(path.string()); }

/// Some parallel file systems have no locks, and there a run goes without.
Result<os::Descriptor> lock_on(const os::Path& folder) {
  os::Descriptor lock(::open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644));
  if (!lock) return os::system_failure("write in " + shown(folder));
  if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return failure("another 'accept run' is at work in {}", shown(folder));
  return lock;
}

/// The id names jobs in Slurm's queue and in sacct, so it holds nothing that they would split at.
Result<judge::Manifest> read_record(const os::Path& file) {
  auto manifest = read_output(file).and_then(judge::parse_manifest);
  if (!manifest) return failure("{}: {}", shown(file), manifest.error().message);
  if (manifest->id.empty() || !text::made_of(manifest->id, ""))
    return failure("{}: it has no id that 'accept run' gave it", shown(file));
  return manifest;
}

}  // namespace

// Not os::Replacement, which resolves links, and so would lose a path that leads into a lab.
Result<> replace_file(const os::Path& path, std::string_view content) {
  const os::Uninterrupted whole;
  const auto draft = path.parent_path() / ("." + path.filename().string() + ".new");
  std::error_code absent;
  std::filesystem::remove(draft, absent);
  CW_TRY(os::create_file(draft, content));
  auto renamed = os::succeeded(std::rename(draft.c_str(), path.c_str()), "write " + shown(path));
  if (!renamed) std::filesystem::remove(draft, absent);
  return renamed;
}

Result<Logbook> Logbook::open(const os::Path& folder, const std::string& cluster,
                              judge::Origin origin) {
  CW_TRY(os::make_directories(folder));
  const auto record = folder / judge::manifest_file;
  if (!os::exists(record)) {
    const auto found = open_results(folder);
    CW_TRY(found);
    if (!found->files.empty())
      return failure("{} holds files, and no run; choose another folder with -o", shown(folder));
  }
  auto lock = lock_on(folder);
  CW_TRY(lock);
  Logbook book(folder, std::move(*lock));
  if (!os::exists(record)) {
    std::uint64_t entropy = 0;
    CW_TRY(os::succeeded(getrandom(&entropy, sizeof entropy, 0), "draw an id for the run"));
    book.manifest = {.cluster = cluster,
                     .id = fmt::format("{:012x}", entropy >> 16),
                     .origin = origin,
                     .started = os::now()};
    return book;
  }
  auto earlier = read_record(record);
  CW_TRY(earlier);
  if (earlier->cluster != cluster || earlier->origin != origin) {
    return failure("{} holds a {} run of {}; choose another folder with -o", shown(folder),
                   name_of(earlier->origin), text::quote(earlier->cluster));
  }
  book.manifest = std::move(*earlier);
  return book;
}

Result<> Logbook::save() const {
  return replace_file(folder_ / judge::manifest_file, to_json(manifest));
}

Result<> Logbook::keep(const judge::Job& job, std::string_view output,
                       std::string_view script) const {
  auto path = folder_ / job.output;
  CW_TRY(replace_file(path, fmt::format("{}\n{}", stamp(manifest.origin, job), output)));
  return script.empty() ? Result<>() : replace_file(path.replace_extension(".sh"), script);
}

Result<> Logbook::repeat(judge::Job& job) const {
  job.state = judge::JobState::planned;
  job.note.clear();
  job.slurm_id = 0;
  const auto output = folder_ / job.output;
  if (!os::exists(output)) return {};
  const auto earlier = folder_ / "earlier" / fmt::format("{}.{}", job.output, job.attempts);
  CW_TRY(os::make_directories(earlier.parent_path()));
  return os::succeeded(std::rename(output.c_str(), earlier.c_str()), "move " + shown(output));
}

}  // namespace cw::campaign
