#include "ui/tour/tour_steps.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QCoreApplication>

namespace isogloss::ui {
namespace {

struct TourText {
  Q_DECLARE_TR_FUNCTIONS(Tour)
};

/// The commonest mistake, or the first class recognised if there is none.
ClassPair telling_cell(const Run& run) {
  ClassPair cell{run.classes.front(), run.classes.front()};
  std::size_t most = 0;
  for (std::size_t truth = 0; truth < run.classes.size(); ++truth) {
    for (std::size_t predicted = 0; predicted < run.classes.size(); ++predicted) {
      if (truth == predicted || run.evaluation.confusion[truth][predicted] <= most) continue;
      most = run.evaluation.confusion[truth][predicted];
      cell = {run.classes[truth], run.classes[predicted]};
    }
  }
  return cell;
}

}  // namespace

std::vector<TourStep> make_tour_steps(Session& session, QWidget* workbench) {
  const auto view = [workbench](const char* name) { return workbench->findChild<QAbstractItemView*>(name); };
  const auto is_playing = [&session] { return session.deck().player().is_playing(); };
  const auto has_run = [&session] { return session.run() != nullptr; };
  const auto is_learning = [&session] { return session.learner().is_running(); };
  // A run that is stored shows only once the importer has read it.
  const auto is_busy = [&session, is_learning] { return is_learning() || session.importer().is_running(); };
  const auto has_trained = [&session, is_learning, before = session.document().runs().size()] {
    return is_learning() || session.document().runs().size() > before;
  };
  const auto lists_recordings = [view] { return view("cell-recordings")->model()->rowCount() > 0; };
  const QString to_results = TourText::tr("Open Results (%1) to see how the model did.");
  return {
      {.page = Page::Corpus,
       .target = "recordings",
       .title = TourText::tr("Hear a voice"),
       .text = TourText::tr("Each row is a recording of one of six English accents, in a synthetic voice. Click a row "
                            "and press Space."),
       .way = TourText::tr("Open Corpus (%1) to see the recordings."),
       .is_done = [=] { return is_playing() || has_trained(); },
       .do_it =
           [&session, view] {
             view("recordings")->setCurrentIndex(view("recordings")->model()->index(0, 0));
             session.deck().play();
           }},
      {.page = Page::Train,
       .target = "train",
       .title = TourText::tr("Train a model"),
       .text = has_run()
                   ? TourText::tr("Click Train to watch a model learn, or Next to go on with the one that is there.")
                   : TourText::tr("The settings are right as they are, and need no network. Click Train."),
       .way = TourText::tr("Can a computer tell these accents apart? Open Train (%1)."),
       .is_done = has_trained,
       .do_it =
           [workbench, has_run] {
             if (!has_run()) workbench->findChild<QAbstractButton*>("train")->click();
           }},
      {.page = Page::Train,
       .target = "curves",
       .title = TourText::tr("It learns five times"),
       .text =
           TourText::tr("Each time, a fifth of the speakers is kept out and tested afterwards. So every score comes "
                        "from voices that the model has never heard. The results open when it is done."),
       .way = TourText::tr("The model is still learning. Train (%1) shows how far it is."),
       .is_done = [=] { return !is_busy() && has_run(); },
       .is_possible = [=] { return is_busy() || has_run(); }},
      {.page = Page::Results,
       .target = "matrix",
       .title = TourText::tr("Find a mistake"),
       .text = TourText::tr("Rows are the true accents, and columns are what the model took them for. Green cells are "
                            "right answers. Click an orange one, or use the arrow keys."),
       .way = to_results,
       .is_done = lists_recordings,
       .do_it = [&session] { session.select_cell(telling_cell(*session.run())); },
       .is_possible = has_run},
      {.page = Page::Results,
       .target = "cell-recordings",
       .title = TourText::tr("Hear it"),
       .text = TourText::tr("These recordings are behind that cell. Click one, or Tab to them and press Enter. Would "
                            "you have known its accent?"),
       .way = to_results,
       .is_done = [workbench] { return workbench->findChild<QWidget*>("timeline")->isVisible(); },
       .do_it = [view] { emit view("cell-recordings")->clicked(view("cell-recordings")->model()->index(0, 0)); },
       .is_possible = lists_recordings},
      {.page = Page::Listen,
       .target = "timeline",
       .title = TourText::tr("See the sound"),
       .text =
           TourText::tr("The waveform is above, and the spectrogram below it. Drag across a word and press Space to "
                        "hear only that."),
       .way = TourText::tr("Open Listen (%1) to see the recording."),
       .is_done = [&session, is_playing] { return is_playing() && !session.deck().selection().empty(); },
       .do_it = [] {}},
      {.page = Page::Teach,
       .target = "teach-tabs",
       .title = TourText::tr("Your turn"),
       .text = TourText::tr("Take the quiz against the model, record a voice, or see how a careless test misleads. F11 "
                            "gives large type for a projector."),
       .way = TourText::tr("Would you do better than the model? Open Teach (%1).")}};
}

}  // namespace isogloss::ui
