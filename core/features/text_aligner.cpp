#include "core/features/text_aligner.h"

#include <Eigen/Core>

#include <algorithm>

#include "core/audio/synthesiser.h"
#include "core/audio/wav_writer.h"
#include "core/features/encoder_windows.h"

namespace isogloss {
namespace {

using namespace std::chrono_literals;
using FineFrames = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr Ticks kFineStep = 20ms;
/// The silence on either side of the synthetic reading.
constexpr Ticks kLeadIn = 200ms;

/// Takes from each frame the mean of the speech around it, which holds the voice, the microphone and Whisper's code for
/// the position. Then each channel counts alike, and each frame has length 1.
FineFrames levelled(const Matrix& states, std::span<const float> is_loud) {
  constexpr Eigen::Index kReach = 100;
  const Eigen::Index count = std::ssize(is_loud);
  const Eigen::Map<const FineFrames> frames(states.values().data(), count, static_cast<Eigen::Index>(states.columns()));
  const Eigen::ArrayXf weights = Eigen::Map<const Eigen::ArrayXf>(is_loud.data(), count) + 1e-3F;
  FineFrames result(count, frames.cols());
  Eigen::Array<double, 1, Eigen::Dynamic> sum = Eigen::Array<double, 1, Eigen::Dynamic>::Zero(frames.cols());
  Eigen::Array<float, 1, Eigen::Dynamic> squares = Eigen::Array<float, 1, Eigen::Dynamic>::Zero(frames.cols());
  double total = 0;
  const auto count_in = [&](Eigen::Index frame, double sign) {
    if (frame < 0 || frame >= count) return;
    sum += sign * weights[frame] * frames.row(frame).cast<double>();
    total += sign * weights[frame];
  };
  for (Eigen::Index frame = -kReach; frame < count; ++frame) {
    count_in(frame + kReach, 1);
    count_in(frame - kReach, -1);
    if (frame < 0) continue;
    result.row(frame) = frames.row(frame) - (sum / total).cast<float>();
    squares += weights[frame] * result.row(frame).square();
  }
  result.rowwise() *= (squares + 1e-9F).rsqrt().eval();
  for (auto frame : result.rowwise()) frame.matrix().normalize();
  return result;
}

/// Gives `take` each window's frames, which of them are speech, and when the first begins. A frame joins the encoder's
/// first layer, which is sharp in time, to its last, which hears sounds alike in any voice.
void give_fine_frames(const AudioSource& source, int rate, const Encoder& encoder, const std::stop_token& stop,
                      const std::function<void(const Directions&, std::span<const float>, Ticks)>& take) {
  Ticks start = -kFineStep / 4;
  give_windows(source, rate, stop, [&](const EncoderWindow& window) {
    const std::vector<Matrix> states = encoder.hidden_states(window.samples);
    const auto is_loud = std::span(window.weights).first(std::min(states[1].rows(), window.weights.size()));
    const FineFrames low = levelled(states[1], is_loud);
    const FineFrames high = levelled(states.back(), is_loud);
    Directions frames(2 * states[1].columns());
    Eigen::Array<float, 1, Eigen::Dynamic> both(frames.width());
    for (Eigen::Index frame = 0; frame < low.rows(); ++frame) {
      both << low.row(frame), high.row(frame);
      frames.add({both.data(), frames.width()});
    }
    take(frames, is_loud, start);
    start += time_of_sample(std::ssize(window.samples), kEncoderRate);
  });
}

/// The synthetic reading as a file, so that it is heard just as recordings are.
class ScratchReading {
 public:
  explicit ScratchReading(const Speech& speech)
      : path_(scratch_name(std::filesystem::temp_directory_path() / "reading")) {
    const std::vector<float> silence(static_cast<std::size_t>(sample_at(kLeadIn, speech.rate)));
    WavWriter writer(path_, speech.rate);
    for (const auto* part : {&silence, &speech.samples, &silence}) writer.append(*part);
  }
  ScratchReading(const ScratchReading&) = delete;
  ScratchReading& operator=(const ScratchReading&) = delete;
  ~ScratchReading() {
    std::error_code gone;
    std::filesystem::remove(path_, gone);
  }

  /// With a little noise, as no room is silent.
  AudioSource source() const { return {.path = path_, .noise = 1e-3F}; }

 private:
  Path path_;
};

/// The mean direction at three moments of each span. The spans are in order.
Directions sound_of_spans(const AudioSource& source, std::span<const TimeSpan> spans, int rate, const Encoder& encoder,
                          const std::stop_token& stop) {
  constexpr std::size_t kMoments = 3;
  Directions means;
  std::vector<float> sum;
  std::size_t next = 0;
  give_fine_frames(source, rate, encoder, stop, [&](const Directions& frames, std::span<const float>, Ticks start) {
    if (sum.empty()) means = Directions(frames.width());
    sum.resize(frames.width());
    for (; next < kMoments * spans.size(); ++next) {
      const TimeSpan span = spans[next / kMoments];
      const Ticks moment =
          span.start + span.length() * static_cast<int>(2 * (next % kMoments) + 1) / static_cast<int>(2 * kMoments);
      const auto frame = static_cast<std::size_t>(std::max(moment - start, Ticks{}) / kFineStep);
      if (frame >= frames.size()) return;
      for (std::size_t channel = 0; channel < sum.size(); ++channel)
        sum[channel] += frames.scale(frame) * static_cast<float>(frames.row(frame)[channel]);
      if (next % kMoments + 1 < kMoments) continue;
      means.add(sum);
      std::ranges::fill(sum, 0.0F);
    }
  });
  return means;
}

}  // namespace

TextAligner::TextAligner(std::span<const WrittenWord> words, const std::string& language, int rate,
                         const Encoder& encoder, const std::stop_token& stop)
    : rate_(rate), encoder_(&encoder) {
  std::vector<std::string> written(words.size());
  std::ranges::transform(words, written.begin(), &WrittenWord::written);
  const auto [speech, phones] = pronounce(written, language);
  if (phones.empty()) return;

  std::vector<TimeSpan> spans{{kLeadIn / 5, kLeadIn - kFineStep}};
  for (const SpokenPhone& phone : phones) {
    if (phones_.empty() || phone.word != phones[phones_.size() - 1].word) {
      labels_.push_back(words[phone.word].label);
      sound_.first_phones.push_back(phones_.size());
    }
    phones_.push_back(phone.ipa);
    spans.push_back({kLeadIn + phone.span.start, kLeadIn + phone.span.middle()});
    spans.push_back({kLeadIn + phone.span.middle(), kLeadIn + phone.span.end});
  }
  sound_.first_phones.push_back(phones_.size());
  const Ticks end = kLeadIn + time_of_sample(std::ssize(speech.samples), speech.rate);
  spans.push_back({end - kLeadIn / 5, end + kLeadIn - 3 * kFineStep});

  const Directions heard = sound_of_spans(ScratchReading(speech).source(), spans, rate, encoder, stop);
  const std::size_t width = heard.width();
  const auto halves = heard.values().subspan(width, 2 * phones_.size() * width);
  sound_.halves = Directions(width, {halves.begin(), halves.end()});
  std::vector silences(heard.row(0).begin(), heard.row(0).end());
  std::ranges::copy(heard.values().last(width), std::back_inserter(silences));
  sound_.silences = Directions(width, std::move(silences));
}

AlignedText TextAligner::align(const AudioSource& source, const std::stop_token& stop) const {
  if (phones_.empty()) return {};
  PassageFollower follower(sound_);
  // Where each frame begins, and the last ends.
  std::vector<Ticks> edges{Ticks{}};
  give_fine_frames(source, rate_, *encoder_, stop,
                   [&](const Directions& frames, std::span<const float> is_loud, Ticks start) {
                     for (std::size_t frame = 0; frame < frames.size(); ++frame) {
                       follower.hear(frames, frame, is_loud[frame] == 0);
                       edges.push_back(start += kFineStep);
                     }
                   });
  const HeardPassage heard = follower.finish();

  AlignedText result{.likeness = heard.likeness};
  auto next = heard.phones.begin();
  Ticks reached{};
  for (std::size_t word = 0; word < labels_.size(); ++word) {
    const std::size_t first = result.phones.size();
    for (; next != heard.phones.end() && next->phone < sound_.first_phones[word + 1]; ++next) {
      const TimeSpan joined{edges[next->frames.first], edges[next->frames.end]};
      // Of one that reaches across what the source leaves out, the longer part.
      const std::vector<TimeSpan> parts = narrow_source(source, {&joined, 1}).spans;
      if (!parts.empty())
        result.phones.push_back({phones_[next->phone], std::ranges::max(parts, {}, &TimeSpan::length)});
    }
    if (first == result.phones.size()) {
      result.skipped.push_back({labels_[word], {reached, reached}});
    } else {
      reached = result.phones.back().span.end;
      result.words.push_back({labels_[word], {result.phones[first].span.start, reached}});
    }
  }
  return result;
}

}  // namespace isogloss
