#include "core/hub/hub.h"

#include <httplib.h>

#include <atomic>
#include <thread>

#include "tests/support/sandbox.h"

namespace isogloss::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// A hub on loopback that answers as the real one does: large files by a redirect, with their hash in its headers.
class Hub : public Sandbox {
 protected:
  Hub() {
    const std::string commit(40, 'c');
    server_.Get("/owner/model/resolve/(main|c+)/config.json",
                [commit](const httplib::Request&, httplib::Response& response) {
                  response.set_header("X-Repo-Commit", commit);
                  response.set_header("ETag", "\"9e26dfeeb6e641a33dae4961196235bdb965b21b\"");  // git hash-object of {}
                  response.set_content("{}", "application/json");
                });
    server_.Get("/owner/model/resolve/c+/model.safetensors",
                [commit](const httplib::Request&, httplib::Response& response) {
                  response.set_header("X-Repo-Commit", commit);
                  response.set_header("X-Linked-ETag", std::string("\"") + kWeightsHash + "\"");
                  response.set_header("X-Linked-Size", "1000000");
                  response.set_redirect("/storage");
                });
    server_.Get("/storage", [this](const httplib::Request& request, httplib::Response& response) {
      if (request.method == "GET") ranges_ += request.get_header_value("Range") + ";";
      response.set_header("ETag", "\"the storage's own\"");
      response.set_content(std::string(1'000'000, letter_), "application/octet-stream");
    });
    set_environment("HF_ENDPOINT", "http://127.0.0.1:" + std::to_string(server_.bind_to_any_port("127.0.0.1")));
    set_environment("no_proxy", "127.0.0.1");
    set_environment("HF_HUB_CACHE", at("hub"));
    set_environment("HF_HUB_OFFLINE", "");
    thread_ = std::jthread([this] { server_.listen_after_bind(); });
    while (!server_.is_running()) std::this_thread::yield();
  }
  void TearDown() override { server_.stop(); }

  void go_offline() {
    server_.stop();
    thread_.join();
  }
  void corrupt_weights() { letter_ = 'b'; }
  const std::string& ranges() const { return ranges_; }
  Path blob() const { return at("hub/models--owner--model/blobs") / kWeightsHash; }

 private:
  /// The published SHA-256 of a million times "a".
  static constexpr const char* kWeightsHash = "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0";
  httplib::Server server_;
  std::atomic<char> letter_ = 'a';
  std::string ranges_;
  std::jthread thread_;
};

TEST_F(Hub, DownloadsIntoTheStandardLayoutAndThenNeedsNoNetwork) {
  EXPECT_FALSE(find_in_hub_cache("owner/model"));
  const Path folder = fetch_from_hub("owner/model", {});
  EXPECT_EQ(folder, at("hub/models--owner--model/snapshots") / std::string(40, 'c'));
  EXPECT_EQ(std::filesystem::canonical(folder / "model.safetensors"), blob());
  EXPECT_EQ(read_file(folder / "config.json"), "{}");
  go_offline();
  EXPECT_EQ(fetch_from_hub("owner/model", {}), folder);
}

TEST_F(Hub, ResumesWhereItStopped) {
  write_file(blob().string() + ".incomplete", std::string(600'000, 'a'));
  EXPECT_EQ(read_file(fetch_from_hub("owner/model", {}) / "model.safetensors").size(), 1'000'000U);
  EXPECT_EQ(ranges(), "bytes=600000-;");
}

TEST_F(Hub, ThrowsAwayWhatFailsItsChecksum) {
  corrupt_weights();
  EXPECT_THAT(error_of([] { fetch_from_hub("owner/model", {}); }), HasSubstr("checksum"));
  EXPECT_FALSE(find_in_hub_cache("owner/model"));
  EXPECT_FALSE(std::filesystem::exists(blob().string() + ".incomplete"));
}

TEST_F(Hub, SaysWhyItCannotDownloadAndWhatElseToDo) {
  EXPECT_THAT(error_of([] { fetch_from_hub("owner/other", {}); }), HasSubstr("404"));
  go_offline();
  EXPECT_THAT(error_of([] { fetch_from_hub("owner/model", {}); }), AllOf(HasSubstr("online?"), HasSubstr("tdnn")));
  set_environment("HF_HUB_OFFLINE", "1");
  EXPECT_THAT(error_of([] { fetch_from_hub("owner/model", {}); }), HasSubstr("HF_HUB_OFFLINE"));
}

TEST_F(Hub, HonoursItsEnvironmentVariables) {
  set_environment("HF_HUB_CACHE", "");
  set_environment("HF_HOME", "");
  EXPECT_EQ(hub_cache_folder(), at("cache/huggingface/hub"));
  set_environment("HF_HOME", at("home"));
  EXPECT_EQ(hub_cache_folder(), at("home/hub"));
}

}  // namespace
}  // namespace isogloss::test
