#include "ui/collect_dialog.h"

#include <QCoreApplication>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QUrl>
#include <set>

#include "core/base/text.h"
#include "core/base/time_remaining.h"
#include "ui/base/latest_task.h"
#include "ui/base/qt_text.h"
#include "ui/pages/corpus/importing.h"
#include "ui/style/file_dialogs.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

class CollectDialog : public QDialog {
  Q_DECLARE_TR_FUNCTIONS(CollectDialog)

 public:
  CollectDialog(QWidget* parent, const std::function<void(const CollectRequest&)>& chosen) : QDialog(parent) {
    setWindowTitle(tr("Collect audio from the web"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(620);
    QPushButton* pick_file = make_button(tr("Choose…"), "collect-choose-table");
    QPushButton* pick_folder = make_button(tr("Choose…"), "collect-choose-folder");
    QPushButton* cancel = make_button(tr("Cancel"), "cancel-collecting");
    caption_->setPlaceholderText(tr("Optional, such as Arthur the Rat"));
    caption_->setToolTip(
        tr("Where an address leads to a page with several recordings, the one beside these words is taken."));
    pause_->setObjectName("collect-pause");
    pause_->setDecimals(1);
    pause_->setSuffix(tr(" s"));
    pause_->setValue(CollectRequest{}.pause.count());
    start_->setDefault(true);
    auto* form = new QFormLayout;
    form->addRow(tr("Table"), row({Growing{file_}, pick_file}));
    form->addRow(tr("Addresses in"), urls_);
    form->addRow(tr("Name files by"), names_);
    form->addRow(tr("Caption on the page"), caption_);
    form->addRow(tr("Save in"), row({Growing{folder_}, pick_folder}));
    form->addRow(tr("Pause between requests"), row({pause_, Stretch{}}));
    const QString explanation = tr(
        "Each row's address may lead to audio, or to a catalogue page that plays it. You can cancel, and go on later "
        "from where it stopped. Check first that the site's terms allow downloading.");
    set_page_layout(this, column({make_paragraph(explanation, "muted"), form, summary_, Stretch{},
                                  row({Stretch{}, cancel, start_})},
                                 12));

    connect(pick_file, &QPushButton::clicked, this, [this] {
      for (const Path& path : choose_table(this)) file_->setText(path_text(path));
    });
    connect(pick_folder, &QPushButton::clicked, this, [this] {
      const Path folder = choose_folder(this, tr("Choose a folder for the audio"));
      if (!folder.empty()) folder_->setText(path_text(folder));
    });
    connect(file_, &QLineEdit::textChanged, this, [this] { read(); });
    connect(&reader_, &LatestTask::failed, this, [this](const QString& message) { say(message, "warning", false); });
    connect(urls_, &QComboBox::currentIndexChanged, this, [this] { describe(); });
    connect(pause_, &QDoubleSpinBox::valueChanged, this, [this] { describe(); });
    connect(folder_, &QLineEdit::textChanged, this, [this] { describe(); });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(start_, &QPushButton::clicked, this, [this, chosen] {
      accept();
      chosen({.table = to_path(file_->text()),
              .folder = to_path(QFileInfo(folder_->text()).absoluteFilePath()),
              .columns = {urls_->currentText().toStdString(), names_->currentIndex() > 0
                                                                  ? names_->currentText().toStdString()
                                                                  : urls_->currentText().toStdString()},
              .caption = caption_->text().toStdString(),
              .pause = std::chrono::duration<double>(pause_->value())});
    });
    describe();
  }

 private:
  static QLineEdit* make_line(const char* name, const QString& accessible_name) {
    auto* line = new QLineEdit;
    line->setObjectName(name);
    line->setAccessibleName(accessible_name);
    return line;
  }

  void read() {
    reader_.cancel();
    show_columns({}, {});
    if (!QFileInfo(file_->text()).isFile()) return;
    reader_.request([this, file = to_path(file_->text())](const std::stop_token&) {
      const Table table = read_table(file);
      return [this, file, table, columns = propose_collect_columns(table, false)] {
        folder_->setText(path_text(file.parent_path() / file.stem()) + "-audio");
        show_columns(table, columns);
      };
    });
  }

  void show_columns(const Table& table, const CollectColumns& columns) {
    urls_->clear();
    table_ = table;
    urls_->addItems(qt_list(table.columns));
    urls_->setCurrentText(qt(columns.url));
    names_->clear();
    names_->addItems(QStringList{tr("The address")} + qt_list(table.columns));
    names_->setCurrentText(qt(columns.name));
    describe();
  }

  void describe() {
    if (urls_->currentIndex() < 0) return say(tr("Choose a table with a column of addresses."), "muted", false);
    std::size_t count = 0;
    std::set<std::string> hosts;
    for (const TableRow& item : table_.rows) {
      const QUrl url(qt(item.cells[to_index(urls_->currentIndex())]));
      if (url.scheme() != "http" && url.scheme() != "https") continue;
      ++count;
      hosts.insert(url.host().toStdString());
    }
    if (count == 0) return say(tr("This column has no http or https addresses."), "warning", false);
    say(tr("%1 to fetch from %2. It takes at least %3.")
            .arg(qt(count_of(count, "recording")), qt(list_in_words(std::vector(hosts.begin(), hosts.end()), 3)),
                 qt(describe_duration(pause_->value() * static_cast<double>(count)))),
        "good", !folder_->text().isEmpty());
  }

  void say(const QString& text, const char* role, bool is_ready) {
    summary_->setText(text);
    set_role(summary_, role);
    start_->setEnabled(is_ready);
  }

  Table table_;
  QLineEdit* file_ = make_line("collect-table", tr("Table"));
  QComboBox* urls_ = make_combo("collect-urls", tr("Column of addresses"));
  QComboBox* names_ = make_combo("collect-names", tr("Column of names"));
  QLineEdit* caption_ = make_line("collect-caption", tr("Caption"));
  QLineEdit* folder_ = make_line("collect-folder", tr("Folder"));
  QDoubleSpinBox* pause_ = new QDoubleSpinBox;
  QLabel* summary_ = make_paragraph();
  QPushButton* start_ = make_button(tr("Collect"), "start-collecting", {}, true);
  LatestTask reader_;
};

void report_collecting(Session& session, QWidget* parent, const CollectReport& report, QStringList problems) {
  constexpr int kMostShown = 5;
  for (const CollectFailure& failure : report.failures)
    problems << QObject::tr("Row %1: %2").arg(failure.row).arg(qt(failure.reason));
  emit session.announced(qt(summarise(report)));
  if (problems.empty()) return;
  show_message(
      parent, qt(summarise(report)),
      problems.mid(0, kMostShown).join("\n\n") + "\n\n" + QObject::tr("Collecting again fetches only what is lacking."),
      problems.size() > kMostShown ? problems.join('\n') : QString());
}

}  // namespace

void ask_what_to_collect(QWidget* parent, const std::function<void(const CollectRequest&)>& chosen) {
  (new CollectDialog(parent, chosen))->open();
}

void start_collecting(Session& session, QWidget* parent, const CollectRequest& request) {
  session.importer().start(QObject::tr("Collecting stopped."), [&session, parent, request](const Monitor& monitor) {
    return [&session, parent, report = collect(request, monitor)](const QStringList& warnings) {
      if (!report.files.empty()) queue_import(session, parent, {.paths = report.files, .table = report.table});
      report_collecting(session, parent, report, warnings);
    };
  });
}

}  // namespace isogloss::ui
