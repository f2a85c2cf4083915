#include "ui/manual/manual_view.h"

#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

#include "ui/manual/manual_text.h"
#include "ui/style/theme.h"

namespace isogloss::ui {
namespace {

constexpr int kPictureWidth = 680;
constexpr int kManualMargin = 22;

bool is_code_line(const QTextBlock& block) {
  return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

void style_manual_block(const QTextBlock& block) {
  QTextCursor cursor(block);
  cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
  QTextBlockFormat format;
  const auto set_margins = [&](int top, int bottom) {
    format.setTopMargin(top);
    format.setBottomMargin(bottom);
  };
  if (block.blockFormat().headingLevel() > 0) {
    set_margins(22, 8);
    QTextCharFormat letters;
    letters.setFontWeight(QFont::DemiBold);
    letters.setAnchor(true);
    letters.setAnchorNames({heading_anchor(block)});
    cursor.mergeCharFormat(letters);
  } else if (is_code_line(block)) {
    set_margins(is_code_line(block.previous()) ? 0 : 10, is_code_line(block.next()) ? 0 : 10);
    format.setNonBreakableLines(false);
    format.setBackground(colours().window);
    format.setLineHeight(block.charFormat().font().pointSizeF() * 2, QTextBlockFormat::MinimumHeight);
  } else if (cursor.currentTable() == nullptr) {
    set_margins(4, block.textList() == nullptr ? 10 : 4);
    format.setLineHeight(3, QTextBlockFormat::LineDistanceHeight);
  }
  cursor.mergeBlockFormat(format);
}

void style_manual_table(QTextTable& table) {
  QTextTableFormat format = table.format();
  format.setBorderCollapse(true);
  format.setBorder(1);
  format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
  format.setBorderBrush(colours().border);
  format.setCellPadding(5);
  format.setTopMargin(6);
  format.setBottomMargin(12);
  table.setFormat(format);
}

}  // namespace

ManualView::ManualView() {
  setFrameShape(QFrame::NoFrame);
  setOpenExternalLinks(true);
  setMinimumWidth(kPictureWidth + 3 * kManualMargin);
  connect(this, &QTextBrowser::sourceChanged, this, &ManualView::set_in_style);
}

void ManualView::set_in_style(const QUrl& address) {
  QTextCursor edit(document());
  edit.beginEditBlock();
  document()->setDocumentMargin(kManualMargin);
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) style_manual_block(block);
  for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
    if (auto* table = qobject_cast<QTextTable*>(frame)) style_manual_table(*table);
  }
  edit.endEditBlock();
  scrollToAnchor(address.fragment());
  highlight(highlighted_);
}

void ManualView::highlight(const QStringList& words) {
  highlighted_ = words;
  QTextCharFormat mark;
  mark.setBackground(colours().selection);
  QList<ExtraSelection> marks;
  for (const QString& word : words) {
    for (QTextCursor found = document()->find(word); !found.isNull(); found = document()->find(word, found))
      marks.push_back({found, mark});
  }
  setExtraSelections(marks);
}

QVariant ManualView::loadResource(int type, const QUrl& name) {
  QVariant bytes = QTextBrowser::loadResource(type, name);
  if (type != QTextDocument::ImageResource) return bytes;
  QImage picture = QImage::fromData(bytes.toByteArray())
                       .scaledToWidth(qRound(kPictureWidth * devicePixelRatio()), Qt::SmoothTransformation);
  picture.setDevicePixelRatio(devicePixelRatio());
  return picture;
}

void ManualView::changeEvent(QEvent* event) {
  QTextBrowser::changeEvent(event);
  if (event->type() != QEvent::PaletteChange || source().isEmpty()) return;
  // Links take their colour when the page is read.
  const int place = verticalScrollBar()->value();
  reload();
  verticalScrollBar()->setValue(place);
}

}  // namespace isogloss::ui
