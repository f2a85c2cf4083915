// Tests a stored run's evidence on the speakers that it held out, drawn at random:
//   isogloss-evidence PROJECT RUN [PICTURES]

#include "core/jobs/evidence.h"

#include <fmt/core.h>

#include <QTemporaryDir>
#include <cstdio>
#include <numeric>

#include "core/audio/wav_writer.h"
#include "core/base/random.h"
#include "core/base/spans.h"
#include "core/dsp/band_stop.h"
#include "core/jobs/jury.h"
#include "core/project/run_store.h"
#include "tests/support/signals.h"

namespace isogloss {
namespace {

constexpr int kTries = 20;
constexpr int kRandomMasks = 3;

/// Where one step best fits the lane, by least squares. It is told neither the classes nor the join.
Ticks change_in(const Evidence& evidence) {
  const std::vector<Moment>& course = evidence.course;
  std::pair<double, Ticks> best;
  for (std::size_t split = 1; split < course.size(); ++split) {
    const auto before = static_cast<double>(split);
    const auto after = static_cast<double>(course.size() - split);
    std::vector<double> step(evidence.overall.size());
    for (std::size_t index = 0; index < course.size(); ++index) {
      for (std::size_t label = 0; label < step.size(); ++label)
        step[label] += course[index].probabilities[label] / (index < split ? before : -after);
    }
    best = std::max(best, {before * after * std::inner_product(step.begin(), step.end(), step.begin(), 0.0),
                           (course[split - 1].time + course[split].time) / 2});
  }
  return best.second;
}

/// How far a class's probability fell with what was telling hidden, and with as much hidden at random.
struct Falls {
  void add(double telling, double at_random) {
    ++tries;
    wins += telling > at_random ? 1 : 0;
    telling_sum += telling;
    random_sum += at_random;
  }
  void print(const char* what) const {
    fmt::print("Hiding {} lowers the probability by {:.3f}, against {:.3f} at random; by more in {} of {}.\n", what,
               telling_sum / tries, random_sum / tries, wins, tries);
  }

  int tries = 0;
  int wins = 0;
  double telling_sum = 0;
  double random_sum = 0;
};

class Trials {
 public:
  Trials(const Path& file, RunId id)
      : project_(Project::open(file)), run_(load_run(project_, id)), speakers_(load_run_recordings(project_, id)) {
    std::erase_if(speakers_, [](const RunRecording& item) { return !item.held_out; });
    std::ranges::shuffle(speakers_, random_);
  }

  /// One speaker reads the start, and one of another class the rest.
  void splice() {
    int near = 0;
    int near_unspliced = 0;
    for (int turn = 0; turn < kTries; ++turn) {
      const RunRecording& one = speaker(turn);
      const auto other = std::find_if(speakers_.rbegin() + turn, speakers_.rend(), [&](const RunRecording& item) {
        return item.held_out->fold == one.held_out->fold && item.truth != one.truth;
      });
      if (other == speakers_.rend()) throw Error("The run tested too few speakers.");
      const float share = random_between(random_, 0.3F, 0.7F);
      const auto cut = [&](std::vector<float>& samples) {
        return samples.begin() + std::lround(share * static_cast<float>(samples.size()));
      };
      std::vector<float> samples = samples_of(one);
      std::vector<float> rest = samples_of(*other);
      samples.erase(cut(samples), samples.end());
      const Ticks join = time_of_sample(std::ssize(samples), test::kRate);
      samples.insert(samples.end(), cut(rest), rest.end());
      const auto is_near = [&](const Subject& subject) {
        return abs(change_in(explain(project_, run_, subject, {})) - join) <= from_seconds(3) ? 1 : 0;
      };
      near += is_near(subject_of(samples, one));
      near_unspliced += is_near(subject_of(one));
    }
    fmt::print("The lane changes within 3 s of the join in {} of {} splices, and there in {} with no splice.\n", near,
               kTries, near_unspliced);
  }

  void hide_stretches() {
    Falls falls;
    for (int turn = 0; turn < kTries; ++turn) {
      const Subject whole = subject_of(speaker(turn));
      Evidence evidence = explain(project_, run_, whole, {});
      const std::size_t label = best_class(evidence.overall);
      const auto fall = [&] {
        Subject rest = whole;
        rest.excerpt.source.spans = subtract_spans(std::vector<TimeSpan>{{{}, whole.audio.duration}},
                                                   merge_spans(evidence.telling({label}, 2)));
        return evidence.overall[label] - probability(rest, label);
      };
      const double telling = fall();
      double at_random = 0;
      evidence.pull.clear();
      for (int mask = 0; mask < kRandomMasks; ++mask) {
        for (Moment& moment : evidence.course) {
          std::ranges::fill(moment.probabilities, 0.5F);
          moment.probabilities[label] = random_between(random_, 0, 1);
        }
        at_random += fall() / kRandomMasks;
      }
      falls.add(telling, at_random);
    }
    falls.print("the two most telling stretches");
  }

  void hide_cells(int tries) {
    Falls falls;
    for (int turn = 0; turn < tries; ++turn) {
      const Subject whole = subject_of(speaker(turn));
      const std::vector<float> overall = explain(project_, run_, whole, {}).overall;
      const std::size_t label = best_class(overall);
      EvidencePicture picture = picture_evidence(project_, run_, whole, label, {{}, whole.audio.duration}, {});
      const auto fall = [&] {
        return overall[label] -
               probability(subject_of(without_top_cells(samples_of(speaker(turn)), picture), speaker(turn)), label);
      };
      const double telling = fall();
      std::vector<float*> heard;
      for (float& weight : picture.weights.values()) {
        if (weight != 0) heard.push_back(&weight);
      }
      for (float* weight : heard) *weight = random_between(random_, 1, 2);
      falls.add(telling, fall());
    }
    falls.print("the overlay's top twentieth");
  }

 private:
  static std::vector<float> without_top_cells(const std::vector<float>& samples, const EvidencePicture& picture) {
    std::vector ranked(picture.weights.values().begin(), picture.weights.values().end());
    std::ranges::sort(ranked, std::greater());
    std::vector<float> rest = samples;
    for (std::size_t band = 0; band < picture.weights.columns(); ++band) {
      const auto stopped = stop_band(samples, test::kRate, picture.edges_hz[band], picture.edges_hz[band + 1]);
      float fade = 0;
      for (std::size_t index = 0; index < rest.size(); ++index) {
        const float weight = picture.weights.row(index * picture.weights.rows() / rest.size())[band];
        fade += ((weight > ranked[ranked.size() / 20] ? 1.0F : 0.0F) - fade) / 80;
        rest[index] += fade * (stopped[index] - samples[index]);
      }
    }
    return rest;
  }

  const RunRecording& speaker(int turn) const { return speakers_.at(static_cast<std::size_t>(turn)); }
  Subject subject_of(const RunRecording& item) const { return recording_subject(project_, run_, item.id); }
  std::vector<float> samples_of(const RunRecording& item) const {
    return test::read_all(subject_of(item).excerpt.source, test::kRate);
  }
  /// For the fold that held out `item`.
  Subject subject_of(std::span<const float> samples, const RunRecording& item) const {
    const Path file = scratch_.filePath("made.wav").toStdString();
    write_wav(file, samples, test::kRate);
    Subject subject = file_subject(project_, run_, file, {});
    subject.fold = item.held_out->fold;
    return subject;
  }
  double probability(const Subject& subject, std::size_t label) const {
    const Monitor monitor;
    return Jury(project_, run_, subject, monitor).overall_probabilities()[label];
  }

  Project project_;
  Run run_;
  std::vector<RunRecording> speakers_;
  Random random_{1};
  QTemporaryDir scratch_;
};

}  // namespace
}  // namespace isogloss

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() < 2) throw std::invalid_argument("Wrong usage: see the top of tests/bench/evidence.cpp.");
  isogloss::Trials trials(words[0], isogloss::RunId{std::stol(words[1])});
  trials.splice();
  trials.hide_stretches();
  if (words.size() > 2) trials.hide_cells(std::stoi(words[2]));
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
