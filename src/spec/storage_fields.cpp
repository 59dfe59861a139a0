#include <algorithm>

#include "model/storage.h"
#include "spec/fields.h"
#include "spec/values.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

/// In its one spelling, since systemd names a mount after its path.
Parsed<std::string> parse_directory(const std::string& text) {
  const auto parts = text::words(text, "/");
  if (text.starts_with('/') && text::made_of(text, "/_-.+@") && !contains(parts, ".") &&
      !contains(parts, ".."))
    return "/" + text::join(parts, "/");
  return mistake("bad-value", text::quote(text) + " is not a plain absolute path",
                 "start with '/', use only letters, digits and _ - . + @, and no '..'");
}

Parsed<std::string> parse_export(const std::string& text) {
  if (text.find('/') != std::string::npos) return parse_directory(text);
  if (is_name(text)) return text;
  return mistake("bad-value", text::quote(text) + " is neither a path nor a name",
                 "write the server's directory, or the name of its file system");
}

Parsed<std::string> parse_option(const std::string& text) {
  if (!text.empty() && text::made_of(text, "_-.=:/@+~")) return text;
  return mistake("bad-value", text::quote(text) + " is not a mount option",
                 "write a word or KEY=VALUE, such as nconnect=8");
}

Parsed<std::string> parse_pattern(const std::string& text) {
  if (text.find_first_not_of("./") != std::string::npos &&
      std::ranges::none_of(text, text::is_control))
    return text;
  return mistake("bad-value", text::quote(text) + " is not a name or a pattern",
                 "write one such as '*.keep' or 'shared/reference', on one line");
}

Codec<std::string> directory() {
  return scalar<std::string>(*absolute_path().shape, parse_directory);
}

/// To a file system, a quota of zero is no limit at all.
Codec<Bytes> limit() {
  return scalar<Bytes>(*bytes().shape, [](std::string_view text) -> Parsed<Bytes> {
    auto size = parse_bytes(text);
    if (!size || size->mib() > 0) return size;
    return mistake("bad-value", text::quote(text) + " leaves no room for anything",
                   "write 1 MiB or more, or leave the key out");
  });
}

Codec<Duration> purge_age() {
  return scalar<Duration>(*duration().shape, [](std::string_view text) -> Parsed<Duration> {
    auto age = parse_duration(text);
    if (!age || (!age->is_unlimited() && *age >= Duration::from_days(1))) return age;
    return mistake("bad-value", text::quote(text) + " is not an age to purge at",
                   "write a day or more, such as 60d ('m' is minutes); or leave 'purge' out");
  });
}

Codec<DiskQuota> quota_fields() {
  using Q = DiskQuota;
  return Record<Q>("disk quota")
      .field("size", &Q::size, limit(), "The most space.")
      .field("files", &Q::files, integer(1, 2'000'000'000), "The most files and directories.")
      .field("per", &Q::per,
             choice<QuotaHolder>({{"user", QuotaHolder::user}, {"group", QuotaHolder::group}}),
             "Who is held to it.")
      .by_default("user")
      .shorthand(&Q::size, limit())
      .finally([](const yaml::Node& node, Q& out, Reader& reader) {
        if (out.size || out.files || reader.has_faults_here()) return;
        reader.report(node, {"missing-key", "the quota limits nothing", "add 'size' or 'files'"});
      })
      .codec();
}

Codec<PurgeRule> purge_fields() {
  using P = PurgeRule;
  return Record<P>("purge rule")
      .field("after", &P::after, purge_age(),
             "A file is deleted once nothing has read, written or changed it for this long.")
      .required()
      .field("by", &P::by, names(one_of({"modified", "accessed", "changed"})),
             "The only times of a file that count. Without `changed`, files that were just "
             "unpacked or copied with their old dates are deleted.")
      .field("keep", &P::keep, list_of(scalar<std::string>({.title = "pattern"}, parse_pattern)),
             "What is never deleted: shell patterns for a name, or with a `/` for a path.")
      .shorthand(&P::after, purge_age())
      .codec();
}

/// The keys before `read_only` decide what it is by default.
void assume_for_use(const yaml::Node& /*node*/, FileSystem& system, Reader& /*reader*/) {
  system.read_only = system.use == StorageUse::cache;
}

void assume_export(const yaml::Node& /*node*/, FileSystem& system, Reader& /*reader*/) {
  if (system.exported.empty() && system.speaks_nfs()) system.exported = system.path;
}

Codec<FileSystem> file_system_fields() {
  using F = FileSystem;
  using Type = FileSystemType;
  return Record<F>("file system")
      .field("path", &F::path, directory(), "Where hosts mount it.")
      .required()
      .field("description", &F::description, prose(), "What to keep there, for the guide.")
      .field("type", &F::type,
             choice<Type>({{"nfs", Type::nfs},
                           {"weka", Type::weka},
                           {"vast", Type::vast},
                           {"lustre", Type::lustre},
                           {"beegfs", Type::beegfs}}),
             "`nfs` is NFS 4.2, whose exports are rendered too. The others get client mounts.")
      .by_default("nfs")
      .field("use", &F::use,
             choice<StorageUse>({{"home", StorageUse::home},
                                 {"work", StorageUse::work},
                                 {"software", StorageUse::software},
                                 {"cache", StorageUse::cache}}),
             "Its layer. A `cache` holds data that jobs only read.")
      .then(assume_for_use)
      .by_default("work")
      .field("size", &F::size, bytes(), "Its capacity.")
      .field("backed_up", &F::backed_up, flag(), "The guide says so, either way.")
      .field("servers", &F::servers, hosts(),
             "Hosts of the cluster, or the full names or addresses of others. The first serves NFS "
             "or VAST, or manages Lustre or BeeGFS. If left out: `roles.storage`.")
      .field("export", &F::exported, scalar<std::string>({.title = "path or name"}, parse_export),
             "For NFS and VAST, the server's directory, which is `path` if left out. For Weka and "
             "Lustre, the file system's name, which is its key here if left out.")
      .field("managed_from", &F::managed_from, dns_name(),
             "The host that purges and fills it, and whose root is not squashed. If left out: its "
             "NFS server, or else the controller.")
      .field("network", &F::network, name(),
             "The network that carries it. If left out: with `rdma`, the first that has RDMA; "
             "otherwise the first with a subnet. A host that is not on it uses another.")
      .field("rdma", &F::rdma, flag(), "Whether to mount it over RDMA.")
      .field("gpudirect", &F::gpudirect, flag(),
             "Whether NVIDIA GPUs read it directly, with GPUDirect Storage. Needs `rdma`.")
      .field("options", &F::options,
             names(scalar<std::string>({.title = "mount option"}, parse_option)),
             "More mount options. One of ours with the same key gives way.")
      .field(
          "clients", &F::clients, names(),
          "Who mounts it: node classes, `compute` for all of them, and the roles `login`, "
          "`portal`, `controller`, `accounting` and `storage`. If left out: wherever users work.")
      .field("read_only", &F::read_only, flag(),
             "Whether clients only read it. If left out, only a cache is.")
      .field("writable_from", &F::writable_from, names(),
             "Clients that may write in spite of `read_only`.")
      .field("quota", &F::quota, quota_fields(), "What each user or group may keep there.")
      .field("purge", &F::purge, purge_fields(), "When unused files are deleted.")
      .field("copy_of", &F::copy_of, directory(),
             "For a cache: a directory on another file system, which is mirrored here every hour.")
      .field("local_cache", &F::local_cache, flag(),
             "For NFS and VAST: whether nodes keep what they read on their scratch disks, with "
             "FS-Cache.")
      .finally(assume_export)
      .codec();
}

}  // namespace

Codec<Section<Storage>> storage_fields() {
  using S = Storage;
  return section(
      Record<S>("storage")
          .field("file_systems", &S::file_systems,
                 named(name(), file_system_fields(), limits::file_systems), "What hosts share.")
          .then([](const yaml::Node& /*node*/, S& out, Reader& /*reader*/) {
            for (auto& system : out.file_systems) {
              if (system.exported.empty() && !system.speaks_nfs()) system.exported = system.name;
            }
          })
          .field("job_scratch", &S::job_scratch, flag(),
                 "Whether each job gets a directory on its nodes' scratch disks, as `TMPDIR`, "
                 "which is removed when it ends.")
          .field("staging", &S::staging, limit(),
                 "What `node stage` may keep for one user on a node's scratch disk.")
          .codec());
}

}  // namespace cw::spec
