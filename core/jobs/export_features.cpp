#include "core/jobs/export_features.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/features/spectral_features.h"
#include "core/features/speech_detection.h"
#include "core/features/voice_tracks.h"
#include "core/formats/npy.h"

namespace isogloss {
namespace {

struct Exporter {
  std::string_view kind;
  std::string_view extension;
  std::string (*make)(const AudioSource&, const std::stop_token&);
};

std::string voiced_spans_csv(const AudioSource& source, const std::stop_token& stop) {
  std::string text = "start,end\n";
  for (const TimeSpan span : detect_speech(source, kDefaultSpeechThreshold, stop)) {
    text += fmt::format("{:.6f},{:.6f}\n", to_seconds(span.start), to_seconds(span.end));
  }
  return text;
}

void add_track_row(std::string& text, std::size_t frame, std::span<const float> hertz) {
  fmt::format_to(std::back_inserter(text), "{:.2f}", to_seconds(kTrackStep) * static_cast<double>(frame));
  for (const float value : hertz) text += value > 0 ? fmt::format(",{:.2f}", value) : ",";
  text += '\n';
}

std::string pitch_csv(const AudioSource& source, const std::stop_token& stop) {
  const std::vector<float> track = track_voice(source.path, {}, {.pitch = true}, {.stop = stop}).pitch;
  std::string text = "time,f0\n";
  for (std::size_t frame = 0; frame < track.size(); ++frame) add_track_row(text, frame, {&track[frame], 1});
  return text;
}

std::string formants_csv(const AudioSource& source, const std::stop_token& stop) {
  const std::vector<Formants> track = track_voice(source.path, {}, {.formants = true}, {.stop = stop}).formants;
  std::string text = "time,f1,f2,f3\n";
  for (std::size_t frame = 0; frame < track.size(); ++frame)
    add_track_row(text, frame, std::span(track[frame]).first(3));
  return text;
}

std::string bands_by_frames(const AudioSource& source, const Matrix& features) {
  if (features.empty()) throw Error(phrase("Cannot read {}: it has a header but no sound", source.path.string()));
  return to_npy(features.transposed());
}

constexpr std::array<Exporter, 5> kExporters{{
    {"logmel", "npy",
     [](const AudioSource& source, const std::stop_token& stop) {
       return bands_by_frames(source, log_mel(source, kSingingMel, stop));
     }},
    {"mfcc", "npy",
     [](const AudioSource& source, const std::stop_token& stop) {
       return bands_by_frames(source, dare_mfcc(source, stop));
     }},
    {"vad", "csv", voiced_spans_csv},
    {"pitch", "csv", pitch_csv},
    {"formants", "csv", formants_csv},
}};

}  // namespace

std::vector<std::string> exportable_feature_kinds() {
  std::vector<std::string> kinds(kExporters.size());
  std::ranges::transform(kExporters, kinds.begin(), &Exporter::kind);
  return kinds;
}

FeatureExport export_features(std::span<const Path> paths, const std::string& kind, const Path& folder,
                              const Monitor& monitor) {
  const auto* const exporter = std::ranges::find(kExporters, kind, &Exporter::kind);
  if (exporter == kExporters.end()) throw Error(phrase("There is no kind of feature “{}”.", kind));
  const std::vector<Path> files = require_audio(paths, monitor);
  NameGiver names;
  std::vector<Path> targets(files.size());
  std::ranges::transform(files, targets.begin(), [&](const Path& file) {
    return folder / fmt::format("{}.{}.{}", names.name(file), kind, exporter->extension);
  });

  std::vector<std::string> failures(files.size());
  parallel_for(files.size(), monitor, phrase("Computing features"), [&](std::size_t index) {
    std::string bytes;
    try {
      bytes = exporter->make({.path = files[index]}, monitor.stop);
    } catch (const Error& failure) {
      failures[index] = failure.what();
      return;
    }
    write_file(targets[index], bytes, Keeping::Disposable);
  });

  FeatureExport result;
  for (std::size_t index = 0; index < files.size(); ++index) {
    failures[index].empty() ? result.written.push_back(targets[index])
                            : result.skipped.push_back({files[index], failures[index]});
  }
  if (result.written.empty()) throw Error(result.skipped.front().reason + ".");
  return result;
}

}  // namespace isogloss
