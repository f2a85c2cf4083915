#include "core/hub/http.h"

#include <curl/curl.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>

#include "core/base/installation.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

constexpr std::uint64_t kLargestDownload = 20'000'000'000;

class Request {
 public:
  Request(const std::string& url, std::stop_token stop) : url_(url), stop_(std::move(stop)) {
    constexpr long kPatienceSeconds = 30;
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");  // It binds redirects too.
    set(CURLOPT_USERAGENT, ("isogloss/" + program_version()).c_str());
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

  template <class Value>
  Value get(CURLINFO info) const {
    Value value{};
    curl_easy_getinfo(handle_.get(), info, &value);
    return value;
  }
  long status() const { return get<long>(CURLINFO_RESPONSE_CODE); }
  std::string header(const char* name) const {
    curl_header* found = nullptr;
    return curl_easy_header(handle_.get(), name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK ? found->value : "";
  }
  /// What tells this version of the file from others, if the server says.
  std::string version() const { return header("ETag") + header("Last-Modified"); }

  void check(CURLcode result) const {
    if (stop_.stop_requested()) throw Cancelled();
    if (result == CURLE_OK) return;
    if (result == CURLE_HTTP_RETURNED_ERROR) {
      throw HttpError(phrase("{} answered with status {}.", url_, status()), status(),
                      status() >= 500 || status() == 408 || status() == 429,
                      std::chrono::seconds(get<curl_off_t>(CURLINFO_RETRY_AFTER)));
    }
    if (result == CURLE_UNSUPPORTED_PROTOCOL)
      throw HttpError(phrase("{} leads to an address that is not http or https.", url_), status(), false);
    if (result == CURLE_FILESIZE_EXCEEDED) throw HttpError(phrase("{} is larger than 20 GB.", url_), status(), false);
    constexpr std::array kLasting{CURLE_URL_MALFORMAT, CURLE_TOO_MANY_REDIRECTS, CURLE_PEER_FAILED_VERIFICATION};
    const bool may_pass = std::ranges::count(kLasting, result) == 0;
    throw HttpError(phrase("{} cannot be reached ({}).{}", url_, curl_easy_strerror(result),
                           may_pass ? " Is this computer online?" : ""),
                    status(), may_pass);
  }

 private:
  std::string url_;
  std::stop_token stop_;
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_{curl_easy_init(), curl_easy_cleanup};
};

/// None if what the file holds cannot be continued.
std::optional<Download> append_download(const std::string& url, const Path& file, const std::stop_token& stop,
                                        const std::function<void(std::uint64_t, std::uint64_t)>& on_progress) {
  const Path version_file = file.string() + ".version";
  std::ofstream output(file, std::ios::binary | std::ios::app);
  if (!output) throw Error(system_failure("write", file));
  const std::uint64_t start = std::filesystem::file_size(file);
  const std::string version = start > 0 && std::filesystem::exists(version_file) ? read_file(version_file) : "";
  std::uint64_t size = start;
  bool has_changed = false;
  Request request(url, stop);
  request.set(CURLOPT_RESUME_FROM_LARGE, static_cast<curl_off_t>(start));
  request.set(CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(kLargestDownload));
  const CURLcode result = request.perform(CURLOPT_WRITEFUNCTION, CURLOPT_WRITEDATA, [&](std::string_view bytes) {
    if (size == 0) std::ofstream(version_file) << request.version();
    has_changed = size == start && !version.empty() && version != request.version();
    if (has_changed) return false;
    const auto length = request.get<curl_off_t>(CURLINFO_CONTENT_LENGTH_DOWNLOAD_T);
    on_progress(size += bytes.size(), length < 0 ? 0 : start + static_cast<std::uint64_t>(length));
    return size <= kLargestDownload && output.write(bytes.data(), std::ssize(bytes)).good();
  });
  output.close();
  if (!output) throw Error(system_failure("write", file));
  // libcurl takes it for success when nothing more comes, though the file may then have shrunk or been replaced.
  const bool got_nothing = result == CURLE_OK && size == start;
  if (start > 0 && (has_changed || got_nothing || result == CURLE_RANGE_ERROR || request.status() == 416))
    return std::nullopt;
  if (size > kLargestDownload) std::filesystem::remove(file);
  request.check(size > kLargestDownload ? CURLE_FILESIZE_EXCEEDED : result);
  std::filesystem::remove(version_file);
  return Download{request.get<char*>(CURLINFO_EFFECTIVE_URL), request.header("Content-Type")};
}

}  // namespace

std::optional<WebAddress> web_address(const std::string& link, const std::string& base) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> address(curl_url(), curl_url_cleanup);
  const auto go_to = [&](const std::string& url) {
    return curl_url_set(address.get(), CURLUPART_URL, url.c_str(), CURLU_URLENCODE | CURLU_ALLOW_SPACE) == CURLUE_OK;
  };
  const auto part = [&](CURLUPart which) {
    char* text = nullptr;
    curl_url_get(address.get(), which, &text, 0);
    const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
    return std::string(text == nullptr ? "" : text);
  };
  if ((!base.empty() && !go_to(base)) || !go_to(link)) return std::nullopt;
  if (part(CURLUPART_SCHEME) != "http" && part(CURLUPART_SCHEME) != "https") return std::nullopt;
  const std::string port = part(CURLUPART_PORT);
  return WebAddress{part(CURLUPART_URL), part(CURLUPART_HOST) + (port.empty() ? "" : ":" + port)};
}

std::string percent_decoded(std::string_view text) {
  int length = 0;
  const std::unique_ptr<char, decltype(&curl_free)> decoded(
      curl_easy_unescape(nullptr, std::string(text).c_str(), 0, &length), curl_free);
  return {decoded.get(), static_cast<std::size_t>(length)};
}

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

Download resume_download(const std::string& url, const Path& file, const std::stop_token& stop,
                         const std::function<void(std::uint64_t, std::uint64_t)>& on_progress) {
  for (;;) {
    if (auto download = append_download(url, file, stop, on_progress)) return *download;
    std::filesystem::remove(file);
  }
}

}  // namespace isogloss
