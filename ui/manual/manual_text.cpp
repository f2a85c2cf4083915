#include "ui/manual/manual_text.h"

#include <QDir>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <algorithm>

namespace isogloss::ui {
namespace {

/// Returns the links in the page's tables.
QStringList read_manual_page(const QString& path, std::vector<ManualSection>& sections) {
  QFile file(":/manual/" + path);
  QTextDocument page;
  if (file.open(QFile::ReadOnly)) page.setMarkdown(file.readAll());
  const QString title = page.begin().text();
  sections.push_back({manual_address(path), title, title});
  QStringList links;
  for (QTextBlock block = page.begin().next(); block.isValid(); block = block.next()) {
    if (block.blockFormat().headingLevel() > 0)
      sections.push_back({manual_address(path + "#" + heading_anchor(block)), title, block.text()});
    sections.back().text += block.text() + '\n';
    if (QTextCursor(block).currentTable() != nullptr) links << link_targets(block);
  }
  return links;
}

std::vector<ManualSection> read_manual() {
  std::vector<ManualSection> sections;
  const QStringList linked = read_manual_page("README.md", sections);
  QStringList pages = QDir(":/manual/docs").entryList({"*.md"});
  std::ranges::stable_sort(
      pages, {}, [&](const QString& page) { return std::ranges::find(linked, "docs/" + page) - linked.begin(); });
  for (const QString& page : pages) read_manual_page("docs/" + page, sections);
  return sections;
}

}  // namespace

QUrl manual_address(const QString& path) { return {"qrc:/manual/" + path}; }

const std::vector<ManualSection>& manual_sections() {
  static const std::vector<ManualSection> sections = read_manual();
  return sections;
}

std::vector<ManualSection> search_manual(const QStringList& words) {
  const auto holds_all = [&](const QString& text) {
    return std::ranges::all_of(words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
  };
  std::vector<ManualSection> found;
  std::ranges::copy_if(manual_sections(), std::back_inserter(found),
                       [&](const ManualSection& section) { return holds_all(section.title + ' ' + section.text); });
  std::ranges::stable_partition(found, holds_all, &ManualSection::title);
  return found;
}

QString heading_anchor(const QTextBlock& heading) {
  static const QRegularExpression punctuation(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
  return heading.text().toLower().remove(punctuation).replace(' ', '-');
}

QStringList link_targets(const QTextBlock& block) {
  QStringList targets;
  for (const QTextLayout::FormatRange& part : block.textFormats())
    targets << part.format.anchorHref() << part.format.toImageFormat().name();
  targets.removeAll(QString());
  return targets;
}

}  // namespace isogloss::ui
