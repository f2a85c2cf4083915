#include "core/project/region_store.h"

#include "core/project/sql.h"

namespace isogloss {

std::vector<Region> load_regions(const Project& project, std::optional<RecordingId> recording) {
  std::vector<Region> regions;
  project.read([&](SQLite::Database& database) {
    Query query(database,
                "SELECT id, recording, start_ticks, end_ticks, text, author, unix_time, tier FROM region "
                "WHERE recording BETWEEN ifnull(?1, 0) AND ifnull(?1, 1e18) ORDER BY recording, start_ticks");
    for (query.with(recording); query.next_row();) {
      regions.push_back(
          {.id = query.get<RegionId>(0),
           .recording = query.get<RecordingId>(1),
           .tier = query.get<std::string>(7),
           .span = {query.get<Ticks>(2), query.get<Ticks>(3)},
           .text = query.get<std::string>(4),
           .signature = {query.get<std::string>(5), std::chrono::sys_seconds(query.get<std::chrono::seconds>(6))}});
    }
  });
  return regions;
}

RegionId save_region(Project& project, const Region& region) {
  RegionId id{};
  project.write([&](SQLite::Database& database) {
    Query(database, "INSERT OR REPLACE INTO region VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)")
        .with(region.id, region.recording, region.tier, region.span.start, region.span.end, region.text,
              region.signature.author, region.signature.time.time_since_epoch().count())
        .run();
    id = RegionId{database.getLastInsertRowid()};
  });
  return id;
}

void delete_region(Project& project, RegionId region) {
  project.write(
      [&](SQLite::Database& database) { Query(database, "DELETE FROM region WHERE id = ?").with(region).run(); });
}

}  // namespace isogloss
