#include "document/background.h"

#include <QCoreApplication>

namespace motes::editor {

void Background::Job::post(std::function<void()> deliver) const {
  QMetaObject::invokeMethod(
      receiver_,
      [cancelled = cancelled_, deliver = std::move(deliver)] {
        if (!*cancelled) deliver();
      },
      Qt::QueuedConnection);
}

Background::Background() {
  pool_.setMaxThreadCount(1);
  pool_.setExpiryTimeout(-1);
}

Background::~Background() {
  cancel();
  pool_.waitForDone();
}

void Background::run(std::function<void(const Job&)> work) {
  cancel();
  Job job;
  job.receiver_ = &receiver_;
  job.cancelled_ = cancelled_ = std::make_shared<std::atomic<bool>>(false);
  pool_.start([job, work = std::move(work)] { work(job); });
}

void Background::cancel() {
  pool_.clear();
  if (cancelled_) *cancelled_ = true;
}

void Background::wait() {
  pool_.waitForDone();
  QCoreApplication::sendPostedEvents(&receiver_);
}

}  // namespace motes::editor
