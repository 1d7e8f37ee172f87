#include "theme/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace motes::editor::theme {
namespace {

constexpr const char* kStyleSheet = R"(
QMainWindow, QMainWindow::separator { background: @window; }
QMainWindow::separator { width: 4px; height: 4px; }
QMainWindow::separator:hover { background: @accent; }
QDockWidget::title { background: @panel; padding: 6px 8px; }
QMenuBar, QStatusBar { background: @window; }
QStatusBar { color: @dim; }
QStatusBar::item { border: none; }
QMenuBar::item { padding: 5px 9px; border-radius: 4px; }
QMenuBar::item:selected { background: @hover; }
QMenu { background: @raised; border: 1px solid @hover; padding: 4px; }
QMenu::item { padding: 5px 24px 5px 8px; border-radius: 3px; }
QMenu::item:selected { background: @selection; }
QMenu::item:disabled { color: @disabled; }
QMenu::icon, QMenu::indicator { left: 6px; }
QMenu::separator { background: @hover; height: 1px; margin: 4px 2px; }
QToolBar { background: @panel; border: none; padding: 3px; spacing: 2px; }
QToolBar#files { background: @window; padding: 0 3px; }
QToolBar#notice { background: #453a1e; padding: 4px 8px; spacing: 6px; }
QToolBar QToolButton::menu-indicator { image: none; }
QToolBar::separator { background: @border; width: 1px; margin: 4px 5px; }
QToolTip { background: @raised; color: @text; border: 1px solid @border; padding: 5px; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { background: @window; color: @dim; padding: 5px 10px; border-top: 2px solid transparent; }
QTabBar::tab:hover { color: @text; }
QTabBar::tab:selected { background: @panel; color: @text; border-top-color: @accent; }
QHeaderView::section { background: @panel; color: @dim; border: none; border-bottom: 1px solid @border; padding: 4px; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @hover; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 24px; }
QScrollBar::handle:horizontal { min-width: 24px; }
QScrollBar::handle:hover { background: @disabled; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QProgressBar { background: @field; border: none; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: @accent; border-radius: 3px; }
QLabel[dim="true"] { color: @dim; }
QLabel[heading="true"] { font-weight: 600; }
)";

/// Qt expects a style to leave the painter as it found it.
void drawStylePlate(QPainter* painter, const QRectF& rect, const QColor& fill, const QColor& edge = Qt::transparent) {
  painter->save();
  drawPlate(*painter, rect, fill, edge);
  painter->restore();
}

/// Fusion, with flat controls and the editor's icons.
class FlatStyle : public QProxyStyle {
 public:
  FlatStyle() : QProxyStyle("Fusion") {}

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    const bool isOn = option->state & (State_On | State_Sunken);
    const bool isHovered = (option->state & State_MouseOver) && (option->state & State_Enabled);
    const bool hasFocus = option->state & State_HasFocus;
    switch (element) {
      case PE_PanelButtonCommand: {
        const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
        const bool isDefault = button && (button->features & QStyleOptionButton::DefaultButton);
        const bool isMarked = hasFocus && (option->state & State_KeyboardFocusChange);
        return drawStylePlate(painter, option->rect, isOn || isDefault ? kSelection : (isHovered ? kHover : kRaised),
                              isMarked ? kAccent : kBorder);
      }
      case PE_PanelButtonTool:
        return drawStylePlate(painter, option->rect, isOn ? kSelection : (isHovered ? kHover : kRaised));
      case PE_PanelLineEdit: {
        const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
        if (!frame || frame->lineWidth == 0) break;
        return drawStylePlate(painter, option->rect, option->palette.base().color(), hasFocus ? kAccent : kBorder);
      }
      case PE_IndicatorCheckBox: {
        const bool isTicked = option->state & State_On;
        const QColor fill = option->state & State_Enabled ? kAccent : kDisabledText;
        drawStylePlate(painter, option->rect, isTicked ? fill : kField, isHovered || hasFocus ? kText : kDisabledText);
        if (isTicked) icon("check", kWindow).paint(painter, option->rect.adjusted(1, 1, -1, -1));
        if (option->state & State_NoChange) icon("remove", kAccent).paint(painter, option->rect.adjusted(1, 1, -1, -1));
        return;
      }
      case PE_FrameFocusRect: return;
      default: break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
  }

  QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                         const QWidget* widget) const override {
    QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    if (type == CT_LineEdit || type == CT_ComboBox || type == CT_PushButton) size = size.expandedTo({0, kRowHeight});
    const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
    if (type == CT_MenuItem && item && item->menuItemType != QStyleOptionMenuItem::Separator) {
      size = size.expandedTo({0, kRowHeight + 2});
    }
    return size;
  }

  int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
    return metric == PM_ToolBarIconSize ? kIconSize : QProxyStyle::pixelMetric(metric, option, widget);
  }

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* result) const override {
    switch (hint) {
      case SH_DialogButtonBox_ButtonsHaveIcons:
      case SH_EtchDisabledText:
      case SH_ComboBox_Popup:
      case SH_UnderlineShortcut: return 0;
      default: return QProxyStyle::styleHint(hint, option, widget, result);
    }
  }

  QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
    switch (which) {
      case SP_TabCloseButton:
      case SP_LineEditClearButton:
      case SP_DockWidgetCloseButton:
      case SP_TitleBarCloseButton: return icon("close", kDimText);
      case SP_TitleBarNormalButton: return icon("copy", kDimText);
      case SP_ArrowBack: return icon("arrow-left");
      case SP_ArrowForward: return icon("arrow-right");
      case SP_FileDialogToParent: return icon("arrow-up");
      case SP_FileDialogNewFolder: return icon("add");
      case SP_FileDialogListView: return icon("grid");
      case SP_FileDialogDetailedView: return icon("list");
      case SP_ToolBarHorizontalExtensionButton: return icon("more");
      case SP_MessageBoxCritical: return icon("error", kError);
      case SP_MessageBoxWarning: return icon("warning", kWarning);
      case SP_MessageBoxQuestion:
      case SP_MessageBoxInformation: return icon("info", kAccent);
      default: return QProxyStyle::standardIcon(which, option, widget);
    }
  }
};

QPalette darkPalette() {
  QPalette palette(kText, kRaised, kHover, kWindow, kBorder, kText, Qt::white, kField, kPanel);
  palette.setColor(QPalette::AlternateBase, kPanel);
  palette.setColor(QPalette::Highlight, kSelection);
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::Link, kAccent);
  palette.setColor(QPalette::PlaceholderText, kDisabledText);
  palette.setColor(QPalette::ToolTipBase, kRaised);
  palette.setColor(QPalette::ToolTipText, kText);
  for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
    palette.setColor(QPalette::Disabled, role, kDisabledText);
  }
  return palette;
}

}  // namespace

QColor emitterColor(int index) {
  constexpr QRgb kColors[] = {0xf29a4e, 0x58b4f0, 0x7fcf7a, 0xe07ac2, 0xe6cd5c, 0x9d8cf5, 0x52cfc0, 0xf07878};
  return kColors[static_cast<unsigned>(index) % std::size(kColors)];
}

QColor faded(QColor color, double opacity) {
  color.setAlphaF(static_cast<float>(opacity));
  return color;
}

QColor axisColor(int index) { return index < 3 ? kAxes[index] : kDimText; }

QBrush checker() {
  QImage tile(10, 10, QImage::Format_RGB32);
  tile.fill(QColor(0x30, 0x33, 0x3a));
  QPainter painter(&tile);
  for (const int corner : {0, 5}) painter.fillRect(corner, corner, 5, 5, QColor(0x52, 0x56, 0x60));
  painter.end();
  return tile;
}

QFont smallFont() {
  QFont font = QApplication::font();
  font.setPixelSize(11);
  return font;
}

QFont strongFont() {
  QFont font = QApplication::font();
  font.setWeight(QFont::DemiBold);
  return font;
}

QFont codeFont() {
  QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
  font.setPixelSize(12);
  return font;
}

void drawPlate(QPainter& painter, const QRectF& box, const QBrush& fill, const QPen& edge) {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(edge);
  painter.setBrush(fill);
  painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), kRadius, kRadius);
}

void drawField(QPainter& painter, const QRectF& box, bool isHovered) {
  drawPlate(painter, box, kField, isHovered ? kDisabledText : kBorder);
}

void drawOutline(QPainter& painter, const QRectF& box, const QColor& color) {
  drawPlate(painter, box, Qt::NoBrush, color);
}

void apply(QApplication& application) {
  QApplication::setStyle(new FlatStyle);
  QApplication::setPalette(darkPalette());
  QFont font = QApplication::font();
  font.setFamilies({"Inter", font.family()});
  font.setPixelSize(12);
  QApplication::setFont(font);

  const std::pair<const char*, QColor> colors[] = {
      {"@window", kWindow},         {"@panel", kPanel},   {"@raised", kRaised},      {"@hover", kHover},
      {"@field", kField},           {"@border", kBorder}, {"@text", kText},          {"@dim", kDimText},
      {"@disabled", kDisabledText}, {"@accent", kAccent}, {"@selection", kSelection}};
  QString sheet = kStyleSheet;
  for (const auto& [name, color] : colors) sheet.replace(name, color.name());
  application.setStyleSheet(sheet);
}

}  // namespace motes::editor::theme
