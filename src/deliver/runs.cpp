#include "deliver/runs.h"

#include "campaign/results_folder.h"
#include "diag/limits/records.h"
#include "handover/run.h"
#include "judge/evidence.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::deliver {
namespace {

namespace fs = std::filesystem;
using handover::Dossier;
using handover::Run;

Result<Run> judge_run(const Dossier& dossier, const Inventory& inventory, judge::Folder folder,
                      std::string path) {
  folder.checks = dossier.checks;
  return judge_folder(inventory.cluster(), folder).map([&](const judge::Judgement& judgement) {
    return handover::run_of(judgement, inventory, std::move(path));
  });
}

judge::Folder folder_of(const os::FileTree& tree) {
  judge::Folder folder{.read = [&](const std::string& file) -> Result<std::string> {
    if (!tree.contains(file)) return failure("there is no {}", file);
    return tree.at(file).content;
  }};
  for (const auto& [path, file] : tree) folder.files.push_back(path);
  return folder;
}

/// The files as they are, which `Folder::read` would unpack.
Result<os::FileTree> copy_of(const judge::Folder& folder, const os::Path& results) {
  std::error_code unknown;
  const auto root = fs::is_directory(results, unknown) ? results : results.parent_path();
  std::uintmax_t bytes = 0;
  for (const auto& file : folder.files) {
    if (const auto size = fs::file_size(root / file, unknown); !unknown) bytes += size;
  }
  if (bytes > limits::added_results_bytes)
    return failure("it is larger than {}", to_string(Bytes{limits::added_results_bytes}));
  os::FileTree copy;
  for (const auto& file : folder.files) {
    auto content = os::read_file(root / file);
    CW_TRY(content);
    copy[file] = {std::move(*content)};
  }
  return copy;
}

Result<> check_belongs(const judge::Folder& folder, const Cluster& cluster, const os::Path& results,
                       const os::Path& directory) {
  std::error_code unknown;
  if (const auto way = fs::relative(directory, results, unknown);
      !way.empty() && *way.begin() != "..")
    return failure("it holds the report itself; name the folder of the results alone");
  const auto manifest = manifest_of(folder);
  CW_TRY(manifest);
  if (*manifest && (*manifest)->cluster != cluster.name) {
    return failure("it is a run on {}, and the report is of {}", text::quote((*manifest)->cluster),
                   text::quote(cluster.name));
  }
  return {};
}

bool holds_a_result(const Run& run) {
  return std::ranges::any_of(run.criteria, [](const handover::Criterion& criterion) {
    return criterion.status != handover::Status::not_run || !criterion.file.empty();
  });
}

std::string free_folder(const Dossier& dossier, const os::Path& directory) {
  for (int number = 1;; ++number) {
    auto folder = fmt::format("added/{}/", number);
    if (!os::exists(directory / folder) &&
        std::ranges::count(dossier.runs, folder, &Run::folder) == 0)
      return folder;
  }
}

}  // namespace

Result<> judge_rehearsal(Dossier& dossier, const Inventory& inventory,
                         const os::FileTree& outputs) {
  auto contract = judge_run(dossier, inventory, folder_of({}), "");
  CW_TRY(contract);
  dossier.contract = std::move(*contract);
  if (outputs.empty()) return {};
  auto rehearsal = judge_run(dossier, inventory, folder_of(outputs), "acceptance/");
  CW_TRY(rehearsal);
  rehearsal->is_rehearsal = true;
  dossier.add(std::move(*rehearsal));
  return {};
}

void carry_over(Dossier& dossier, const Inventory& inventory, const Dossier& earlier,
                const os::Path& directory) {
  for (auto run : earlier.runs) {
    if (run.is_rehearsal) continue;
    auto again = campaign::open_results(directory / run.folder).and_then([&](judge::Folder folder) {
      return judge_run(dossier, inventory, std::move(folder), run.folder);
    });
    // To drop a run that failed would bring back an earlier one that passed.
    const std::string stale =
        "its outputs are gone, so it stands as an earlier cluster file judged it";
    if (!again && !contains(run.remarks, stale)) run.remarks.push_back(stale);
    dossier.add(again ? std::move(*again) : std::move(run));
  }
}

Result<os::FileTree> add_run(Dossier& dossier, const Inventory& inventory, const os::Path& results,
                             const os::Path& directory) {
  const auto folder = campaign::open_results(results);
  CW_TRY(folder);
  CW_TRY(check_belongs(*folder, inventory.cluster(), results, directory));
  auto copy = copy_of(*folder, results);
  CW_TRY(copy);
  auto run = judge_run(dossier, inventory, *folder, free_folder(dossier, directory));
  CW_TRY(run);
  if (!holds_a_result(*run))
    return failure("it holds no result that counts; 'clusterwright accept judge' says why");
  dossier.add(std::move(*run));
  return copy;
}

}  // namespace cw::deliver
