#pragma once

#include <QUrl>
#include <vector>

class QTextBlock;

namespace isogloss::ui {

/// A heading of the manual, and the text from it to the next.
struct ManualSection {
  /// It has no fragment at the top of a page.
  QUrl address;
  QString page_title;
  QString title;
  QString text;
};

/// The README and the pages in docs are compiled in, under their paths: "docs/map.md#regions".
QUrl manual_address(const QString& path);

/// The README's, then those of each page in the order in which the README's tables link to them.
const std::vector<ManualSection>& manual_sections();

/// Those that hold all the words, with any that have them in the title first.
std::vector<ManualSection> search_manual(const QStringList& words);

/// What a link to this heading ends with, by the rule of sites that show Markdown.
QString heading_anchor(const QTextBlock& heading);

/// Where the block's links and pictures lead, as they are written.
QStringList link_targets(const QTextBlock& block);

}  // namespace isogloss::ui
