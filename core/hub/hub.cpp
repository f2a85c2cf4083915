#include "core/hub/hub.h"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/hub/http.h"

namespace isogloss {
namespace {

namespace fs = std::filesystem;

constexpr std::array kModelFiles{"config.json", "model.safetensors"};
constexpr std::size_t kSha1Digits = 40;

struct RemoteFile {
  std::string commit;
  /// SHA-256 for a large file; git's SHA-1 for a small one.
  std::string hash;
  std::uint64_t size = 0;
};

Path repository_folder(std::string repository) {
  return hub_cache_folder() / ("models--" + repository.replace(repository.find('/'), 1, "--"));
}

std::string file_url(const std::string& repository, const std::string& revision, const std::string& name) {
  std::string endpoint = environment("HF_ENDPOINT").value_or("https://huggingface.co");
  if (endpoint.ends_with('/')) endpoint.pop_back();
  return fmt::format("{}/{}/resolve/{}/{}", endpoint, repository, revision, name);
}

/// These become file names, so nothing but hexadecimal digits will do.
std::string checked_hash(std::string text) {
  if (text.starts_with("W/")) text.erase(0, 2);
  std::erase(text, '"');
  if (text.size() < kSha1Digits || text.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw Error(phrase("the server did not answer as a model hub does. Does this network need you to sign in first?"));
  }
  return text;
}

RemoteFile describe_remote(const std::string& url, const Monitor& monitor) {
  Headers headers = fetch_headers(url, monitor.stop);
  const auto linked_or = [&](const char* linked, const char* plain) {
    return headers[headers.contains(linked) ? linked : plain];
  };
  return {.commit = checked_hash(headers["x-repo-commit"]),
          .hash = checked_hash(linked_or("x-linked-etag", "etag")),
          .size = std::strtoull(linked_or("x-linked-size", "content-length").c_str(), nullptr, 10)};
}

bool has_hash(const Path& path, const std::string& expected) {
  const bool is_git_blob = expected.size() == kSha1Digits;
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestInit(state.get(), is_git_blob ? EVP_sha1() : EVP_sha256());
  if (is_git_blob) {
    const std::string prefix = fmt::format("blob {}", fs::file_size(path));
    EVP_DigestUpdate(state.get(), prefix.c_str(), prefix.size() + 1);
  }
  read_in_blocks(path, [&](std::string_view block) { EVP_DigestUpdate(state.get(), block.data(), block.size()); });
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned length = 0;
  EVP_DigestFinal(state.get(), digest.data(), &length);
  return fmt::format("{:02x}", fmt::join(std::span(digest).first(length), "")) == expected;
}

void download_blob(const std::string& url, const RemoteFile& remote, const Path& blob, const Monitor& monitor) {
  constexpr int kTries = 3;
  const Path partial = blob.string() + ".incomplete";
  const std::string stage = phrase("Downloading {:.0f} MB", static_cast<double>(remote.size) / 1e6);
  const auto report = [&](std::uint64_t bytes, std::uint64_t /*total*/) {
    constexpr std::uint64_t kWorthShowing = 1'000'000;
    if (monitor.on_progress && remote.size > kWorthShowing) {
      monitor.on_progress(stage, static_cast<double>(bytes) / static_cast<double>(remote.size));
    }
  };
  for (int attempt = 1; !fs::exists(partial) || fs::file_size(partial) < std::max<std::uint64_t>(remote.size, 1);
       ++attempt) {
    try {
      resume_download(url, partial, monitor.stop, report);
      break;
    } catch (const Error&) {
      if (attempt == kTries) throw;
    }
  }
  if (!has_hash(partial, remote.hash)) {
    fs::remove(partial);
    throw Error(phrase("what arrived does not match the publisher's checksum, and was thrown away. Try again."));
  }
  fs::rename(partial, blob);
}

Path download_model(const std::string& repository, const Monitor& monitor) {
  const std::string offline = fold_case(environment("HF_HUB_OFFLINE").value_or(""));
  if (offline == "1" || offline == "true" || offline == "yes" || offline == "on")
    throw Error(phrase("HF_HUB_OFFLINE is set."));
  const Path folder = repository_folder(repository);
  std::string revision = "main";
  for (const char* name : kModelFiles) {
    const RemoteFile remote = describe_remote(file_url(repository, revision, name), monitor);
    revision = remote.commit;
    const Path blob = folder / "blobs" / remote.hash;
    const Path link = folder / "snapshots" / revision / name;
    fs::create_directories(blob.parent_path());
    fs::create_directories(link.parent_path());
    if (!fs::exists(blob)) download_blob(file_url(repository, revision, name), remote, blob, monitor);
    fs::remove(link);
    fs::create_symlink(blob.lexically_relative(link.parent_path()), link);
  }
  write_file(folder / "refs" / "main", revision);
  return folder / "snapshots" / revision;
}

}  // namespace

Path hub_cache_folder() {
  if (const auto folder = environment("HF_HUB_CACHE")) return *folder;
  if (const auto home = environment("HF_HOME")) return Path(*home) / "hub";
  return user_cache_folder() / "huggingface" / "hub";
}

std::optional<Path> find_in_hub_cache(const std::string& repository) {
  const Path folder = repository_folder(repository);
  if (!fs::exists(folder / "refs" / "main")) return std::nullopt;
  const Path snapshot = folder / "snapshots" / tidy_text(read_file(folder / "refs" / "main"));
  const bool is_whole = std::ranges::all_of(kModelFiles, [&](const char* name) { return fs::exists(snapshot / name); });
  return is_whole ? std::optional(snapshot) : std::nullopt;
}

Path fetch_from_hub(const std::string& repository, const Monitor& monitor) {
  if (auto cached = find_in_hub_cache(repository)) return *cached;
  try {
    return download_model(repository, monitor);
  } catch (const std::runtime_error& failure) {
    throw Error(
        phrase("Cannot download {}: {} Without a download, choose a folder that holds the model's "
               "config.json and model.safetensors, or use a model that needs none, such as tdnn for training or "
               "mfcc for distances.",
               repository, failure.what()));
  }
}

}  // namespace isogloss
