// The editor's appearance: colours, spacing, fonts, icons and the frames of controls.
#pragma once

#include <QFont>
#include <QIcon>
#include <QPen>
#include <string_view>

class QApplication;

namespace motes::editor::theme {

inline constexpr QColor kWindow{0x14, 0x16, 0x1a};  ///< Between panels, and behind the graph and the timeline.
inline constexpr QColor kPanel{0x1e, 0x21, 0x27};
inline constexpr QColor kRaised{0x2a, 0x2e, 0x36};  ///< Buttons, headers and nodes.
inline constexpr QColor kHover{0x36, 0x3b, 0x46};
inline constexpr QColor kField{0x15, 0x17, 0x1c};  ///< Whatever is typed into.
inline constexpr QColor kBorder{0x33, 0x38, 0x42};
inline constexpr QColor kText{0xdd, 0xe1, 0xe8};
inline constexpr QColor kDimText{0x93, 0x9b, 0xa9};
inline constexpr QColor kDisabledText{0x5c, 0x63, 0x70};
inline constexpr QColor kAccent{0x4d, 0x9f, 0xff};
inline constexpr QColor kSelection{0x27, 0x4a, 0x78};  ///< Behind selected text and rows.
inline constexpr QColor kError{0xff, 0x6b, 0x6b};
inline constexpr QColor kWarning{0xf2, 0xbd, 0x57};
inline constexpr QColor kGood{0x6f, 0xd0, 0x8c};
inline constexpr QColor kGrid{0xe0, 0xbc, 0x78};  ///< Of grids, as emitterColor is of emitters.
inline constexpr QColor kLink{0xf0, 0x8f, 0xd0};  ///< Of links, and of the wires that play something.
inline constexpr QColor kAxes[3] = {{0xf2, 0x66, 0x6b}, {0x86, 0xd1, 0x62}, {0x5c, 0x9d, 0xff}};

// In device-independent pixels.
inline constexpr int kGap = 4;
inline constexpr int kMargin = 8;
inline constexpr int kRowHeight = 24;
inline constexpr int kRadius = 4;
inline constexpr int kIconSize = 16;

/// The colour of the emitter at that index in the effect, the same in every view.
QColor emitterColor(int index);
/// The colour of a vector's x, y, z or fourth component.
QColor axisColor(int index);
QColor faded(QColor color, double opacity);
/// The checkerboard that shows through a translucent colour.
QBrush checker();

QFont smallFont();
QFont strongFont();
QFont codeFont();

/// The rounded rectangle behind a control. It leaves antialiasing on, as the next two do.
void drawPlate(QPainter& painter, const QRectF& box, const QBrush& fill, const QPen& edge);
/// The plate of a line edit.
void drawField(QPainter& painter, const QRectF& box, bool isHovered);
void drawOutline(QPainter& painter, const QRectF& box, const QColor& color);

/// One of the icons that theme/icons.cpp lists, sharp at any size.
QIcon icon(std::string_view name, const QColor& color = kText);

/// Sets the style, palette and font. A label with the property "dim" or "heading" set to true is styled so.
void apply(QApplication& application);

}  // namespace motes::editor::theme
