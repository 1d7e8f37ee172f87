#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>
#include <algorithm>

#include "theme/theme.h"

namespace motes::editor::theme {
namespace {

struct Drawing {
  std::string_view name;
  std::string_view outline;  ///< SVG path data on a grid of 16 by 16, stroked.
  std::string_view solid{};  ///< Likewise, filled too.
};

constexpr Drawing kDrawings[] = {
    {"add", "M8 3v10M3 8h10"},
    {"arrow-left", "M13 8H3M7 4L3 8l4 4"},
    {"arrow-right", "M3 8h10M9 4l4 4-4 4"},
    {"arrow-up", "M8 13V3M4 7l4-4 4 4"},
    {"backdrop", "M2 3h12v10H2zM2 11l3.5-3.5 3 3 2-2L14 12", "M10.5 5.5h.5v.5h-.5z"},
    {"bloom", "M8 1.5v2M8 12.5v2M1.5 8h2M12.5 8h2M3.4 3.4l1.3 1.3M11.3 11.3l1.3 1.3M3.4 12.6l1.3-1.3M11.3 4.7l1.3-1.3",
     "M6 8a2 2 0 1 0 4 0a2 2 0 1 0-4 0"},
    {"bounds", "M2 5V2h3M11 2h3v3M14 11v3h-3M5 14H2v-3M6 6h4v4H6z"},
    {"box", "M2.5 4h11v8h-11z"},
    {"brush", "M13.5 2.5L7.5 9", "M6.5 9.5c-2-.5-2 2.5-4 3.5c2.5 1 5.5-.5 4.8-2.7z"},
    {"camera", "M1.5 4.5h9v7h-9zM10.5 7l4-2v6l-4-2"},
    {"check", "M3 8.5l3.5 3.5L13 4.5"},
    {"chevron-down", "M4 6l4 4 4-4"},
    {"chevron-right", "M6 4l4 4-4 4"},
    {"close", "M4 4l8 8M12 4l-8 8"},
    {"constant", "M3 6h10M3 10h10"},
    {"copy", "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8"},
    {"curve", "M2 13C9 13 7 3 14 3"},
    {"decal", "M1.5 12.5l3-5h10l-3 5zM8 1.5V5M6.3 3.5L8 5.2l1.7-1.7", "M6.3 10a1.7 .7 0 1 0 3.4 0a1.7 .7 0 1 0-3.4 0"},
    {"drain", "M8 2v7M5 6.5l3 3 3-3M2 13h3.5M10.5 13H14"},
    {"emitter", "M8 10V6M6 11L3.5 7.5M10 11l2.5-3.5M8 3v.1M2 5v.1M14 5v.1", "M7 13a1 1 0 1 0 2 0a1 1 0 1 0-2 0"},
    {"eraser", "M6 13l-3.5-3.5 7-7 4.5 4.5-6 6zM5.5 6.5L10 11M8 13h5.5"},
    {"error", "M2 8a6 6 0 1 0 12 0A6 6 0 1 0 2 8M6 6l4 4M10 6l-4 4"},
    {"event", "M9 1.5L3.5 9H8l-1 5.5L12.5 7H8z"},
    {"export", "M8 10V2M5 5l3-3 3 3M2.5 9.5v4h11v-4"},
    {"eye", "M1.5 8Q8 0 14.5 8Q8 16 1.5 8z", "M7 8a1 1 0 1 0 2 0a1 1 0 1 0-2 0"},
    {"eye-off", "M1.5 8Q8 0 14.5 8Q8 16 1.5 8zM3 13.5L13 2.5"},
    {"figure", "M4.5 9l1.5-3h4l1.5 3M8 6v4l-2 4.5M8 10l2 4.5", "M7 2.8a1 1 0 1 0 2 0a1 1 0 1 0-2 0"},
    {"flat", "M2 6a2.2 2.2 0 0 1 4.3 .8L2 12h4.5M9.5 4v8h1.2a4 4 0 0 0 0-8z"},
    {"fly", "M5 11.5C0 10 0 5 8 4.5s8 6.5 1 7.3M11 9.5l-2.3 2.3L11 14", "M7.5 8h1v.1h-1z"},
    {"formula", "M8 2.5c-3-.5-1 11.5-5.5 11M3.5 6.5H8M9.5 8l4 5M13.5 8l-4 5"},
    {"frame", "M2 5V2h3M11 2h3v3M14 11v3h-3M5 14H2v-3", "M6.5 8a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0"},
    {"freehand", "M2 11C4 2 7 3 7.5 8S12 13 14 5"},
    {"gradient", "M2 4h12v8H2zM7.5 4v8M10.5 4v8", "M2 4h2.5v8H2z"},
    {"grid", "M2 2h12v12H2zM6 2v12M10 2v12M2 6h12M2 10h12"},
    {"info", "M2 8a6 6 0 1 0 12 0A6 6 0 1 0 2 8M8 7.5V11M8 5v.1"},
    {"jump-back", "", "M7.5 4.5v7L2.5 8zM13.5 4.5v7L8.5 8z"},
    {"jump-forward", "", "M8.5 4.5v7l5-3.5zM2.5 4.5v7l5-3.5z"},
    {"layout", "M1.5 6h4v4h-4zM10.5 2h4v4h-4zM10.5 10h4v4h-4zM5.5 8H8M10.5 4H8v8h2.5"},
    {"line", "M3 13L13 3"},
    {"link", "M6 10l4-4M7 4.5l1.2-1.2a3.1 3.1 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.2 1.2a3.1 3.1 0 0 1-4.5-4.5L4.5 7"},
    {"liquid", "M8 1.8C10 5 12.5 7.2 12.5 9.8a4.5 4.4 0 0 1-9 0C3.5 7.2 6 5 8 1.8zM5.8 10a2.2 2.2 0 0 0 1.7 2"},
    {"list", "M3 4h10M3 8h10M3 12h10"},
    {"lock", "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5"},
    {"loop", "M2.5 8V7a2.5 2.5 0 0 1 2.5-2.5h8M11 2.5l2 2-2 2M13.5 8v1a2.5 2.5 0 0 1-2.5 2.5H3M5 9.5l-2 2 2 2"},
    {"math", "M2 5h5M4.5 2.5v5M9.5 9.5l4 4M13.5 9.5l-4 4M9.5 5h4M2.5 11.5h4"},
    {"module", "M8 1.8l5.5 3.1v6.2L8 14.2l-5.5-3.1V4.9zM6 8a2 2 0 1 0 4 0a2 2 0 1 0-4 0"},
    {"more", "", "M3 8h.5v.5H3zM7.75 8h.5v.5h-.5zM12.5 8h.5v.5h-.5z"},
    {"move", "M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2"},
    {"new", "M3.5 2h6l3 3v9h-9zM8 7v4M6 9h4"},
    {"noise", "M1.5 9l2-4 2 7 2.5-9 2 8 2-4 2.5 2"},
    {"note", "M2.5 2.5h11v7l-4 4h-7zM13.5 9.5h-4v4M5 6h6"},
    {"open", "M2 13V3h4l1.5 2H13v2.5M2 13l2-5.5h10.5l-2 5.5z"},
    {"overdraw", "M2 2h8v8H2zM6 6h8v8H6z", "M6 6h4v4H6z"},
    {"parameter", "M2 5h12M2 11h12", "M5 3.5h1v3H5zM10 9.5h1v3h-1z"},
    {"paste", "M5.5 3.5h-2V14h9V3.5h-2M5.5 2h5v3h-5z"},
    {"pause", "", "M4.5 3.5H6v9H4.5zM10 3.5h1.5v9H10z"},
    {"play", "", "M5 3.2v9.6L12.5 8z"},
    {"range", "M2 4v8M14 4v8M4.5 8h7M6.5 6l-2 2 2 2M9.5 6l2 2-2 2"},
    {"reaction", "M6 2h4M6.8 2v4.5L3 13.5h10L9.2 6.5V2M5 10h6"},
    {"redo", "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3"},
    {"remove", "M3 8h10"},
    {"renderer", "M2 3h12v8H2zM5.5 14h5M8 11v3"},
    {"reset", "M3 8a5 5 0 1 0 1.7-3.75L2.5 6M2.5 2.5V6H6"},
    {"restart", "M3.5 3.5v9", "M12.5 4v8L6.5 8z"},
    {"ring", "M1.5 8a6.5 4.5 0 1 0 13 0a6.5 4.5 0 1 0-13 0M4.8 7.7a3.2 1.7 0 1 0 6.4 0a3.2 1.7 0 1 0-6.4 0"},
    {"rotate", "M13 8a5 5 0 1 1-1.7-3.75L13.5 6M13.5 2.5V6H10", "M7.75 7.75h.5v.5h-.5z"},
    {"sand", "M8 1.5v.1M8 4.2v.1", "M2 13.5L8 7.5l6 6z"},
    {"save", "M2.5 2.5h9l2 2v9h-11zM5 2.5v3h5v-3M5 13.5V9h6v4.5"},
    {"search", "M2.5 7a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M10.5 10.5L14 14"},
    {"shape", "M8 1.8l5.5 3v6.4l-5.5 3-5.5-3V4.8zM2.5 4.8L8 7.8l5.5-3M8 7.8v6.4"},
    {"size", "M9.5 2.5h4v4M13.5 2.5L8 8M2.5 8H8v5.5H2.5z"},
    {"sound", "M10.5 6a3 3 0 0 1 0 4M12.5 4a6 6 0 0 1 0 8", "M2.5 6.5h2L8 3.5v9L4.5 9.5h-2z"},
    {"source", "M3.5 2.5h9L9.5 6.5h-3zM8 9v.1M8 11.5v.1M8 14v.1"},
    {"spawner", "M2 8a6 6 0 1 0 12 0A6 6 0 1 0 2 8M8 4.5V8l2.5 1.5"},
    {"stats", "M3 13.5V9M6.3 13.5V3M9.7 13.5V6.5M13 13.5V10.5"},
    {"step-back", "M12.5 3.5v9", "M9.5 4v8L3.5 8z"},
    {"step-forward", "M3.5 3.5v9", "M6.5 4v8l6-4z"},
    {"texture", "M2.5 2.5h11v11h-11z", "M3 3h4.5v4.5H3zM8.5 8.5H13V13H8.5z"},
    {"trash", "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.7 9h6.6l.7-9"},
    {"undo", "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7"},
    {"unlock", "M3.5 7.5h9v6h-9zM5.5 7.5V4.5a2.5 2.5 0 0 1 4.8-1"},
    {"warning", "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1"},
    {"wireframe", "M2.5 2.5h11v11h-11zM2.5 13.5l11-11"},
};

class SvgIconEngine : public QIconEngine {
 public:
  SvgIconEngine(QString elements, const QColor& color) : elements_(std::move(elements)), color_(color) {}

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
    const QString svg = QString(
                            "<svg viewBox='0 0 16 16'><g color='%1' fill='none' stroke='%1' stroke-width='1.3' "
                            "stroke-linecap='round' stroke-linejoin='round'>%2</g></svg>")
                            .arg((mode == QIcon::Disabled ? kDisabledText : color_).name(), elements_);
    const double side = std::min(rect.width(), rect.height());
    QRectF square(0, 0, side, side);
    square.moveCenter(QRectF(rect).center());
    QSvgRenderer(svg.toUtf8()).render(painter, square);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    const QString key = QString("%1 %2 %3 %4 ").arg(size.width()).arg(size.height()).arg(mode).arg(color_.rgba());
    QPixmap picture;
    if (size.isEmpty() || QPixmapCache::find(key + elements_, &picture)) return picture;
    picture = QPixmap(size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paint(&painter, picture.rect(), mode, state);
    painter.end();
    QPixmapCache::insert(key + elements_, picture);
    return picture;
  }

  [[nodiscard]] QIconEngine* clone() const override { return new SvgIconEngine(elements_, color_); }

 private:
  QString elements_;
  QColor color_;
};

}  // namespace

QIcon icon(std::string_view name, const QColor& color) {
  const auto* drawing = std::ranges::find(kDrawings, name, &Drawing::name);
  if (drawing == std::end(kDrawings)) return {};
  std::string elements;
  if (!drawing->outline.empty()) elements.append("<path d='").append(drawing->outline).append("'/>");
  if (!drawing->solid.empty()) elements.append("<path fill='currentColor' d='").append(drawing->solid).append("'/>");
  return QIcon(new SvgIconEngine(QString::fromStdString(elements), color));
}

}  // namespace motes::editor::theme
