#pragma once

// Small parts in the product's style. A role is a selector in resources/style.qss.

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QTableView>
#include <QToolButton>
#include <functional>
#include <initializer_list>
#include <variant>

#include "core/base/files.h"

class QMessageBox;

namespace isogloss::ui {

/// Always plain text, since labels often show what users wrote.
QLabel* make_label(const QString& text = {}, const char* role = nullptr);
QLabel* make_paragraph(const QString& text = {}, const char* role = nullptr);
void set_role(QWidget* widget, const char* role);

/// `name` is the object's name, by which tests and accessibility tools find it.
QPushButton* make_button(const QString& text, const char* name, const QString& icon_name = {}, bool is_primary = false);
QComboBox* make_combo(const char* name, const QString& accessible_name);
QToolButton* make_tool_button(QAction* action);

/// An action whose shortcut works while the focus is within `owner`.
QAction* make_action(QWidget* owner, const QString& text, const QList<QKeySequence>& shortcuts,
                     const std::function<void()>& work);

/// Selects whole rows, and has no grid or row numbers.
void style_table(QTableView* table, const char* name);

/// Calls `fit` now, and whenever the widget's type changes in size.
void follow_type(QWidget* widget, const std::function<void()>& fit);
/// A fixed width, which grows with the type in a presentation.
void set_width(QWidget* widget, int usual_pixels);

struct Stretch {};
struct Growing {
  std::variant<QWidget*, QLayout*> item;
  int weight = 1;
};
using LayoutItem = std::variant<QWidget*, QLayout*, Stretch, Growing>;

QBoxLayout* row(std::initializer_list<LayoutItem> items, int spacing = 8);
QBoxLayout* column(std::initializer_list<LayoutItem> items, int spacing = 8);
QFrame* make_card(QLayout* content, int margin = 12);
QWidget* make_panel(QLayout* content);
/// Scrolls only when `content` cannot shrink to fit.
QScrollArea* make_scrollable(QWidget* content);
void set_page_layout(QWidget* page, QLayout* content);

/// What a page shows before it has anything to show.
QWidget* make_empty_state(const QString& title, const QString& advice, QWidget* action = nullptr);

// These do not wait for an answer, so the window and its jobs go on.
void show_message(QWidget* parent, const QString& title, const QString& text, const QString& details = {});
QMessageBox* confirm(QWidget* parent, const QString& question, const QString& explanation, const QString& yes,
                     const std::function<void()>& work);
void ask_for_text(QWidget* parent, const QString& title, const QString& prompt, const QString& text,
                  const std::function<void(const QString&)>& work);

}  // namespace isogloss::ui
