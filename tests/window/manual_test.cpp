#include <QApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QTextBlock>
#include <QTextBrowser>

#include "tests/window/driver.h"
#include "ui/manual/manual_text.h"

namespace isogloss::test {
namespace {

bool is_in_manual(const QUrl& address) {
  if (!address.hasFragment()) return QFile::exists(":" + address.path());
  return std::ranges::count(ui::manual_sections(), address, &ui::ManualSection::address) > 0;
}

TEST(ManualLinks, EachLeadsToAPageAHeadingOrAPictureInTheProgram) {
  int links = 0;
  for (const ui::ManualSection& section : ui::manual_sections()) {
    if (section.address.hasFragment()) continue;
    QTextBrowser page;
    page.setSource(section.address);
    for (QTextBlock block = page.document()->begin(); block.isValid(); block = block.next()) {
      for (const QUrl target : ui::link_targets(block)) {
        if (!target.isRelative()) continue;
        EXPECT_TRUE(is_in_manual(section.address.resolved(target)))
            << (section.address.fileName() + " links to " + target.toString()).toStdString();
        ++links;
      }
    }
  }
  EXPECT_GT(links, 40);
}

class Help : public Window {
 protected:
  QTextBrowser& ask_for_help() {
    if (auto* open = window().findChild<QTextBrowser*>("manual-page")) open->window()->close();
    window().activateWindow();
    EXPECT_TRUE(wait_for([this] { return QApplication::activeWindow() == &window(); }));
    press(Qt::Key_F1);
    auto& view = find<QTextBrowser>("manual-page");
    EXPECT_TRUE(QTest::qWaitFor([&] { return view.hasFocus(); }));
    return view;
  }

  static std::string top_line(const QTextBrowser& view) {
    return view.cursorForPosition({40, 8}).block().text().toStdString();
  }
};

TEST_F(Help, F1OpensAPageAboutEachPageOfTheWindow) {
  EXPECT_EQ(ask_for_help().source(), ui::manual_address("docs/tutorial.md"));
  open_glides({.speakers_per_class = 1, .seconds = 1});
  QSet<QUrl> shown;
  const auto buttons = find("sidebar").findChildren<QAbstractButton*>(QRegularExpression("^page-"));
  for (QAbstractButton* button : buttons) {
    button->click();
    const QUrl address = ask_for_help().source();
    EXPECT_TRUE(is_in_manual(address)) << address.toString().toStdString();
    shown << address;
  }
  EXPECT_EQ(shown.size(), buttons.size());
}

TEST_F(Help, ASearchLeadsToTheSectionAndBackAgain) {
  QTextBrowser& view = ask_for_help();
  auto& search = find<QLineEdit>("manual-search");
  const auto& contents = find<QListWidget>("manual-contents");
  EXPECT_EQ(contents.currentIndex().data(), view.document()->begin().text());
  QTest::keyClicks(&search, "RAPID mode");
  QTest::keyClick(&search, Qt::Key_Return);
  EXPECT_EQ(view.source(), ui::manual_address("docs/labelling.md#rapid-mode"));
  EXPECT_FALSE(view.extraSelections().isEmpty());

  search.setText("zzyzx");
  EXPECT_EQ(contents.count(), 0);
  search.clear();
  EXPECT_EQ(contents.currentIndex().data(), "Labelling recordings");
  view.setSource(QUrl("papers.md#the-dare-paper"));
  EXPECT_EQ(top_line(view), "The DARE paper");
  QTest::keyClick(view.window()->windowHandle(), Qt::Key_Left, Qt::AltModifier);
  EXPECT_EQ(view.source().fileName(), "labelling.md");
}

}  // namespace
}  // namespace isogloss::test
