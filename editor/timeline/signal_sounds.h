// Plays the sound of each signal that the preview passes, as a game would.
#pragma once

#include <QObject>
#include <map>
#include <memory>

namespace motes::editor {

class Preview;
class Sound;

class SignalSounds : public QObject {
 public:
  using QObject::QObject;

  void setPreview(Preview* preview);
  void setMuted(bool isMuted);

 private:
  void load();
  void report();
  void play(const std::string& signal);
  void stop();

  Preview* preview_ = nullptr;
  std::unique_ptr<QObject> connections_;
  bool isMuted_ = false;
  std::map<QString, Sound*> sounds_;  ///< By file.
};

}  // namespace motes::editor
