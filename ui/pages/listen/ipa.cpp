#include "ui/pages/listen/ipa.h"

#include <QGridLayout>
#include <array>

#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

struct ChartRow {
  const char* heading;
  /// Each symbol, followed by its code in Praat, if it has one of two letters.
  const char* symbols;
};

constexpr std::array<ChartRow, 10> kChart{{
    {QT_TRANSLATE_NOOP("QObject", "Vowels"),
     "ɪ ic ʏ yc ø o/ ɛ ef œ oe æ ae ɶ Oe ɨ i- ʉ u- ɘ e- ɵ o- ə sw ɜ er ɞ kb ɐ at ɚ sr"},
    {"", "ɯ mt ʊ hs ɤ rh ʌ vt ɔ ct ɑ as ɒ ab"},
    {QT_TRANSLATE_NOOP("QObject", "Stops, nasals"), "ʈ t. ɖ d. ɟ j- ɡ gs ɢ gc ʔ ?g ʡ ?- ɱ mj ɳ n. ɲ nj ŋ ng ɴ nc"},
    {QT_TRANSLATE_NOOP("QObject", "Fricatives"),
     "ɸ ff β bf θ tf ð dh ʃ sh ʒ zh ʂ s. ʐ z. ɕ cc ʑ zc ç c, ʝ jc ɣ gf χ cf ʁ ri ħ h-"},
    {"", "ʕ 9e ɦ h^ ɬ l- ɮ lz ʍ wt ɧ hj ʜ hc ʢ 9-"},
    {QT_TRANSLATE_NOOP("QObject", "Liquids, glides"),
     "ɹ rt ɻ r. ɾ fh ɽ f. ɺ rl ʀ rc ʙ bc ɫ l~ ɭ l. ʎ yt ʟ lc ʋ vs ɰ ml ɥ ht"},
    {QT_TRANSLATE_NOOP("QObject", "Other sounds"), "ɓ b^ ɗ d^ ʄ j^ ɠ g^ ʛ G^ ʘ O. ǀ |1 ǁ |2 ǂ |- ǃ none ʦ ts ʧ tS"},
    {QT_TRANSLATE_NOOP("QObject", "Marks"),
     "ˈ '1 ˌ '2 ː :f ˑ .f ʰ ^h ʷ ^w ʲ ^j ʱ ^H ˠ ^g ˁ ^9 ˀ ^? ⁿ ^n ˡ ^l ʼ ap ˞ hr"},
    {QT_TRANSLATE_NOOP("QObject", "Diacritics"),
     "\u0303 ~^ \u0325 0v \u0329 |v \u032f nv \u032a Nv \u031d T^ \u031e Tv \u031f +v \u0320 -v \u0308 :^ \u0330 ~v "
     "\u0324 :v \u031a cn \u0361 li \u033a Uv \u033b Dv"},
    {"",
     "\u030a 0^ \u0339 3v \u031c cv \u0318 T( \u0319 T) \u033d x^ \u0306 N^ \u0301 '^ \u0304 -^ \u0300 `^ \u030c v^ "
     "\u0302 ^^"},
}};

}  // namespace

const QHash<QString, QString>& symbols_by_code() {
  static const auto symbols = [] {
    QHash<QString, QString> all;
    for (const ChartRow& line : kChart) {
      const QStringList parts = QString(line.symbols).split(' ');
      for (qsizetype index = 0; index < parts.size(); index += 2) {
        if (parts[index + 1].size() == 2) all['\\' + parts[index + 1]] = parts[index];
      }
    }
    return all;
  }();
  return symbols;
}

void accept_trigraphs(QLineEdit* edit) {
  QObject::connect(edit, &QLineEdit::textEdited, edit, [edit](const QString& text) {
    const bool is_typed = !edit->isRedoAvailable();  // A code that undo has brought back is meant as it is.
    const int start = edit->cursorPosition() - 3;
    const QString symbol = is_typed && start >= 0 ? symbols_by_code().value(text.mid(start, 3)) : QString();
    if (symbol.isEmpty()) return;
    edit->setSelection(start, 3);
    edit->insert(symbol);
  });
}

void show_ipa_chart(QLineEdit* edit) {
  auto* grid = new QGridLayout;
  grid->setSpacing(2);
  QFrame* chart = make_card(grid, 8);
  chart->setParent(edit->window(), Qt::Popup);  // Out of reach of the page's shortcuts.
  chart->setAttribute(Qt::WA_DeleteOnClose);
  chart->setObjectName("ipa-chart");
  for (int line = 0; line < std::ssize(kChart); ++line) {
    const auto& [heading, symbols] = kChart.at(static_cast<std::size_t>(line));
    grid->addWidget(make_label(QObject::tr(heading), "muted"), line, 0);
    const QStringList parts = QString(symbols).split(' ');
    for (int index = 0; index < parts.size(); index += 2) {
      const QString& symbol = parts[index];
      auto* button = new QToolButton;
      button->setText(symbol.front().isMark() ? "◌" + symbol : symbol);
      if (parts[index + 1].size() == 2) button->setToolTip(QObject::tr("Or type \\%1").arg(parts[index + 1]));
      button->setFocusPolicy(Qt::StrongFocus);
      button->setFixedSize(32, 30);
      QObject::connect(button, &QToolButton::clicked, edit, [edit, symbol] { edit->insert(symbol); });
      grid->addWidget(button, line, 1 + index / 2);
    }
  }
  grid->setColumnMinimumWidth(0, 110);
  chart->adjustSize();
  chart->move(edit->mapToGlobal(QPoint(0, -chart->height() - 4)));
  chart->show();
  grid->itemAtPosition(0, 1)->widget()->setFocus();
}

}  // namespace isogloss::ui
