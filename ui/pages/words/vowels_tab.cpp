#include "ui/pages/words/vowels_tab.h"

#include <QLineEdit>
#include <QRegularExpression>
#include <QStackedWidget>

#include "core/jobs/alignment.h"
#include "ui/base/qt_text.h"
#include "ui/pages/words/vowel_plot.h"
#include "ui/pages/words/word_choosers.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

VowelsTab::VowelsTab(Session& session)
    : session_(&session),
      tier_(make_combo("vowel-tier", tr("Tier of phones"))),
      first_(make_combo("vowel-first", tr("First class"))),
      second_(make_combo("vowel-second", tr("Second class"))),
      texts_(new QLineEdit),
      warnings_(make_paragraph({}, "warning")),
      views_(new QStackedWidget),
      plot_(new VowelPlot) {
  QPushButton* measure_button = make_button(tr("Measure"), "measure-vowels", {}, true);
  warnings_->hide();
  views_->addWidget(make_empty_state(
      tr("Where are each class's vowels?"),
      tr("Once the passage is aligned, Measure plots the vowels by their first two formants, with each speaker's "
         "voice taken out. Your own tier of phones, in the IPA or ARPAbet, serves too.")));
  views_->addWidget(make_results());
  setLayout(column({row({make_label(tr("Vowels in")), tier_, measure_button, Stretch{}}), warnings_, Growing{views_}}));

  const auto update_button = [this, measure_button] {
    measure_button->setEnabled(!session_->learner().is_running() && tier_->count() > 0 && session_->field() != nullptr);
  };
  connect(&session.learner(), &JobRunner::running_changed, this, update_button);
  connect(measure_button, &QPushButton::clicked, this, &VowelsTab::measure);
  refresh_when_seen(this, session, [this, update_button] {
    fill_with_tiers(tier_, session_->document().annotations().tiers(), kPhoneTier);
    update_button();
  });
}

QWidget* VowelsTab::make_results() {
  texts_->setObjectName("vowel-texts");
  texts_->setAccessibleName(tr("Vowels to show"));
  texts_->setPlaceholderText(tr("all vowels"));
  texts_->setToolTip(tr("To show only some vowels, type them with spaces between."));
  for (QComboBox* combo : {first_, second_}) connect(combo, &QComboBox::activated, this, &VowelsTab::show_chosen);
  connect(texts_, &QLineEdit::textChanged, this, &VowelsTab::show_chosen);
  connect(plot_, &VowelPlot::vowel_clicked, this,
          [this](const QString& text) { emit text_wanted(measured_tier_, text); });
  QLabel* key = make_paragraph(tr("Shading is two standard errors over speakers. Click a vowel to hear it."), "muted");
  return make_card(
      column({row({first_, make_label(tr("and")), second_, texts_, Stretch{}, plot_->make_export_button()}),
              Growing{plot_}, key}),
      10);
}

void VowelsTab::measure() {
  const VowelRequest request{.talkers = {.label = session_->field()->name, .tier = tier_->currentText().toStdString()}};
  session_->learner().start(tr("The vowels could not be measured."),
                            [this, request, path = session_->document().project().path()](const Monitor& monitor) {
                              return [this, request, space = measure_vowels(Project::open(path), request, monitor)](
                                         const QStringList& warnings) {
                                space_ = space;
                                measured_tier_ = qt(request.talkers.tier);
                                refill(first_, qt_list(space_.classes), 0);
                                refill(second_, qt_list(space_.classes) << tr("all the others"), 1);
                                warnings_->setText(warnings.join('\n'));
                                warnings_->setVisible(!warnings.empty());
                                views_->setCurrentIndex(1);
                                show_chosen();
                              };
                            });
}

void VowelsTab::show_chosen() {
  const QStringList texts = texts_->text().split(QRegularExpression("[\\s,]+"), Qt::SkipEmptyParts);
  const bool is_all = second_->currentIndex() == second_->count() - 1;
  VowelSpace shown = space_;
  std::erase_if(shown.vowels, [&](const ClassVowel& vowel) {
    const int group = to_row(vowel.group);
    const bool is_chosen = is_all || group == first_->currentIndex() || group == second_->currentIndex();
    // "i" also brings "iː", which is hard to type.
    return !is_chosen ||
           !(texts.empty() || texts.contains(qt(vowel.text)) || texts.contains(qt(vowel.text).remove("ː")));
  });
  plot_->show_vowels(std::move(shown));
}

}  // namespace isogloss::ui
