#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "core/base/files.h"
#include "core/base/monitor.h"

namespace isogloss {

/// By lower-case name. Over a chain of redirects, the last value of each.
using Headers = std::map<std::string, std::string>;

Headers fetch_headers(const std::string& url, const std::stop_token& stop);

/// Adds to `file` what it lacks of `url`. What has arrived stays there if this throws.
void resume_download(const std::string& url, const Path& file, const std::stop_token& stop,
                     const std::function<void(std::uint64_t bytes_in_file)>& on_progress);

}  // namespace isogloss
