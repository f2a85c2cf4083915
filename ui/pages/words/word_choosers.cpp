#include "ui/pages/words/word_choosers.h"

#include <QEvent>
#include <QTimer>
#include <set>

#include "core/hub/hub.h"
#include "core/jobs/talkers.h"
#include "ui/base/qt_text.h"
#include "ui/session/download_question.h"

namespace isogloss::ui {
namespace {

class LateRefresher : public QTimer {
 public:
  LateRefresher(QWidget* owner, const std::function<void()>& refresh) : QTimer(owner) {
    setSingleShot(true);
    owner->installEventFilter(this);
    connect(this, &QTimer::timeout, owner, [this, owner, refresh] {
      if (owner->isVisible() && std::exchange(is_stale_, false)) refresh();
    });
  }

  void mark_stale() {
    is_stale_ = true;
    start();
  }

 protected:
  bool eventFilter(QObject* /*owner*/, QEvent* event) override {
    if (event->type() == QEvent::Show) start();
    return false;
  }

 private:
  bool is_stale_ = true;
};

}  // namespace

ListenerChooser::ListenerChooser(Session& session) : session_(&session) {
  setObjectName("word-model");
  setAccessibleName(tr("Model that listens"));
  setToolTip(tr("It listens to each recording once, and that is kept for next time."));
  setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
  setMinimumContentsLength(12);
  for (const std::string& name : frame_models())
    addItem(name == kMfccFrames ? tr("%1 (rough)").arg(qt(name)) : qt(name), qt(name));
  setCurrentIndex(findData(qt(kWordFrames)));
}

void ListenerChooser::with_model(const std::function<void(const FrameRequest&)>& proceed,
                                 std::span<const std::string> allowed) {
  std::string name = currentData().toString().toStdString();
  if (!allowed.empty() && std::ranges::count(allowed, name) == 0) name = allowed.front();
  if (name == kMfccFrames) return proceed({.model = name});
  const ModelSpec& model = find_model(name);
  session_->document().attempt([&] {
    const bool is_in_folder = !folders_[name].empty() && exists(Path(folders_[name]) / "model.safetensors");
    if (is_in_folder) return proceed({name, folders_[name]});
    if (find_in_hub_cache(std::string(model.pretrained.repository))) return proceed({.model = name});
    ask_to_download(this, model, [this, name, proceed](const QString& folder) {
      proceed({name, folders_[name] = to_path(folder)});
    });
  });
}

void refill(QComboBox* combo, const QStringList& items, int usual) {
  const auto kept = static_cast<int>(items.indexOf(combo->currentText()));
  combo->clear();
  combo->addItems(items);
  combo->setCurrentIndex(kept >= 0 ? kept : std::min(usual, combo->count() - 1));
}

void fill_with_tiers(QComboBox* combo, std::span<const Tier> tiers, std::string_view usual) {
  std::set<std::string_view> names;
  for (const Tier& tier : tiers) {
    if (tier.kind == TierKind::Intervals && !tier.annotations.empty()) names.insert(tier.name);
  }
  for (const std::string_view special : {kExcludedTier, kVoiceTier}) names.erase(special);
  QStringList items;
  for (const std::string_view name : names) items << qt(name);
  if (combo->findText(qt(usual)) < 0 && names.contains(usual)) combo->clear();
  refill(combo, items, std::max(0, static_cast<int>(items.indexOf(qt(usual)))));
}

QStringList class_names(const Session& session) {
  if (session.field() == nullptr) return {};
  std::map<QString, int> sizes;
  for (const auto& [recording, name] : true_classes(session.corpus(), session.field()->id)) ++sizes[qt(name)];
  QStringList names;
  for (const auto& [name, size] : sizes) names << name;
  std::stable_sort(names.begin(), names.end(), [&](const QString& a, const QString& b) { return sizes[a] > sizes[b]; });
  return names;
}

std::function<void()> adopt_later(Session& session, const Project& project, TierSwap swap, const QString& description) {
  if (swap.added.empty() && swap.removed.empty()) return [] {};
  Document& document = session.document();
  const auto loaded = std::make_shared<std::optional<std::vector<Tier>>>(load_tiers(project));
  const auto flip = [&document, loaded, shared = std::make_shared<TierSwap>(std::move(swap))] {
    // The first time, the worker has done it.
    if (*loaded) return document.annotations().adopt(*std::exchange(*loaded, std::nullopt));
    swap_back(document.project(), *shared);
    document.annotations().adopt(load_tiers(document.project()));
  };
  return [&document, description, flip] { document.edit(description, flip, flip); };
}

void refresh_when_seen(QWidget* owner, Session& session, const std::function<void()>& refresh) {
  auto* refresher = new LateRefresher(owner, refresh);
  const auto mark = [refresher] { refresher->mark_stale(); };
  QObject::connect(&session.document(), &Document::labels_changed, refresher, mark);
  QObject::connect(&session.document().annotations(), &Annotations::changed, refresher, mark);
  QObject::connect(&session, &Session::field_selected, refresher, mark);
}

}  // namespace isogloss::ui
