// Stock widgets that can show that the selected things differ.
#pragma once

#include <QCheckBox>
#include <QComboBox>

#include "widgets/value_words.h"

namespace motes::editor {

/// A click on a mixed box switches them all on.
inline void showState(QCheckBox& box, bool isOn, bool isMixed) {
  box.setCheckState(isMixed ? Qt::PartiallyChecked : (isOn ? Qt::Checked : Qt::Unchecked));
  box.setTristate(isMixed);
  box.setText(isMixed ? mixedText() : QString());
}

inline void showChoice(QComboBox& box, const QString& choice, bool isMixed) {
  box.setPlaceholderText(mixedText());
  box.setCurrentIndex(isMixed ? -1 : box.findData(choice));
}

}  // namespace motes::editor
