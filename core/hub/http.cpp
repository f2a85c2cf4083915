#include "core/hub/http.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <fstream>
#include <memory>

#include "core/base/text.h"

namespace isogloss {
namespace {

class Request {
 public:
  Request(const std::string& url, std::stop_token stop) : url_(url), stop_(std::move(stop)) {
    constexpr long kPatienceSeconds = 30;
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_USERAGENT, "isogloss/" ISOGLOSS_VERSION);
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, 10L);
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT, kPatienceSeconds);
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, 4 * kPatienceSeconds);
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFODATA, &stop_);
    set(
        CURLOPT_XFERINFOFUNCTION, +[](void* token, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
          return static_cast<int>(static_cast<std::stop_token*>(token)->stop_requested());
        });
  }

  void set(CURLoption option, auto value) { curl_easy_setopt(handle_.get(), option, value); }

  /// Sends what arrives to `receive`, which returns false to give up. It must not throw through libcurl.
  CURLcode perform(CURLoption function_option, CURLoption data_option, std::function<bool(std::string_view)> receive) {
    set(data_option, &receive);
    set(
        function_option, +[](char* bytes, std::size_t, std::size_t size, void* receiver) -> std::size_t {
          return (*static_cast<decltype(receive)*>(receiver))({bytes, size}) ? size : 0;
        });
    return curl_easy_perform(handle_.get());
  }

  void check(CURLcode result) const {
    if (stop_.stop_requested()) throw Cancelled();
    if (result == CURLE_OK) return;
    long status = 0;
    curl_easy_getinfo(handle_.get(), CURLINFO_RESPONSE_CODE, &status);
    if (result == CURLE_HTTP_RETURNED_ERROR) throw Error(fmt::format("{} answered with status {}.", url_, status));
    throw Error(fmt::format("{} cannot be reached ({}). Is this computer online?", url_, curl_easy_strerror(result)));
  }

 private:
  std::string url_;
  std::stop_token stop_;
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace

Headers fetch_headers(const std::string& url, const std::stop_token& stop) {
  Headers headers;
  Request request(url, stop);
  request.set(CURLOPT_NOBODY, 1L);
  request.check(request.perform(CURLOPT_HEADERFUNCTION, CURLOPT_HEADERDATA, [&](std::string_view line) {
    const std::size_t colon = line.find(':');
    if (colon != std::string_view::npos) headers[fold_case(line.substr(0, colon))] = tidy_text(line.substr(colon + 1));
    return true;
  }));
  return headers;
}

void resume_download(const std::string& url, const Path& file, const std::stop_token& stop,
                     const std::function<void(std::uint64_t)>& on_progress) {
  std::ofstream output(file, std::ios::binary | std::ios::app);
  if (!output) throw Error(system_failure("write", file));
  std::uint64_t size = std::filesystem::file_size(file);
  Request request(url, stop);
  request.set(CURLOPT_RESUME_FROM_LARGE, static_cast<curl_off_t>(size));
  const CURLcode result = request.perform(CURLOPT_WRITEFUNCTION, CURLOPT_WRITEDATA, [&](std::string_view bytes) {
    on_progress(size += bytes.size());
    return output.write(bytes.data(), std::ssize(bytes)).good();
  });
  output.close();
  if (!output) throw Error(system_failure("write", file));
  if (result == CURLE_RANGE_ERROR)
    std::filesystem::remove(file);  // The server cannot resume: the next try starts over.
  request.check(result);
}

}  // namespace isogloss
