#pragma once

// OpenSM's headers, made fit for C++. One names a member `delete`, so the standard headers that
// they pull in must be read before that word is borrowed.
#include <cmath>
#include <cstdlib>
#include <string_view>
#include <vector>

#include <opensm/osm_config.h>
#include <opensm/osm_version.h>
#pragma GCC diagnostic push
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wkeyword-macro"
#endif
#define delete destroy
#include <opensm/osm_opensm.h>
#undef delete
#pragma GCC diagnostic pop

/// A routing engine that OpenSM loads as an event plugin.
namespace cw::plugin {

/// The items of one of OpenSM's maps. Each begins with its link in the map.
template <class Item>
std::vector<Item*> items_of(const cl_qmap_t& map) {
  std::vector<Item*> items;
  for (auto* link = cl_qmap_head(&map); link != cl_qmap_end(&map); link = cl_qmap_next(link))
    items.push_back(reinterpret_cast<Item*>(link));
  return items;
}

inline void log(osm_opensm_t& osm, osm_log_level_t level, std::string_view line) {
  osm_log(&osm.log, level, "clusterwright: %.*s\n", static_cast<int>(line.size()), line.data());
}

/// Holds the lock on the subnet, which keeps the SA's threads out.
class SubnetLock {
 public:
  explicit SubnetLock(osm_opensm_t& osm) : lock_(&osm.lock) { cl_plock_excl_acquire(lock_); }
  SubnetLock(const SubnetLock&) = delete;
  SubnetLock& operator=(const SubnetLock&) = delete;
  ~SubnetLock() { cl_plock_release(lock_); }

 private:
  cl_plock_t* lock_;
};

}  // namespace cw::plugin
