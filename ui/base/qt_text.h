#pragma once

#include <QFile>
#include <QString>
#include <QStringList>
#include <algorithm>
#include <cmath>
#include <span>

#include "core/base/files.h"
#include "core/eval/evaluation.h"

namespace isogloss::ui {

inline QString qt(std::string_view text) { return QString::fromUtf8(text.data(), std::ssize(text)); }
inline QString path_text(const Path& path) { return QFile::decodeName(path.c_str()); }
inline Path to_path(const QString& text) { return QFile::encodeName(text).toStdString(); }

inline QStringList qt_list(std::span<const std::string> items) {
  QStringList list;
  for (const std::string& item : items) list << qt(item);
  return list;
}

inline std::vector<Path> to_paths(const QStringList& texts) {
  std::vector<Path> paths(static_cast<std::size_t>(texts.size()));
  std::ranges::transform(texts, paths.begin(), to_path);
  return paths;
}

/// Tool tips guess whether they are HTML, so users' text must be escaped to stay text.
inline QString plain_tool_tip(const QString& text) {
  return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

/// Menus and buttons take & for a shortcut mark.
inline QString plain_caption(QString text) { return text.replace('&', "&&"); }

inline QString score_text(double score) { return QString::number(score, 'f', 2); }
inline QString interval_text(double low, double high) { return score_text(low) + "–" + score_text(high); }
/// "0.62 (0.55–0.70)".
inline QString score_with_interval(const Evaluation& result, const std::function<double(const Scores&)>& score) {
  return score_text(score(result.scores)) + " (" + interval_text(score(result.low), score(result.high)) + ")";
}
/// Never rounds to none or all.
inline QString percent_text(double share) {
  const long percent = std::lround(100 * share);
  if (percent == 0 && share > 0) return "<1%";
  return percent == 100 && share < 1 ? ">99%" : QString::number(percent) + "%";
}

/// "1:05.25", or "2:01:05" past an hour.
inline QString clock_text(double seconds, int decimals = 0) {
  const double scale = std::pow(10, decimals);
  const double rounded = std::round(seconds * scale) / scale;
  const auto minutes = static_cast<int>(rounded / 60);
  const QString rest = QString("%1").arg(rounded - 60 * minutes, decimals == 0 ? 2 : 3 + decimals, 'f', decimals, '0');
  if (minutes < 60) return QString("%1:%2").arg(minutes).arg(rest);
  return QString("%1:%2:%3").arg(minutes / 60).arg(minutes % 60, 2, 10, QChar('0')).arg(rest);
}

/// Qt counts rows with int.
inline int to_row(std::size_t index) { return static_cast<int>(index); }
inline std::size_t to_index(int row) { return static_cast<std::size_t>(row); }

}  // namespace isogloss::ui
