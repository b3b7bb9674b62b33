#include "app/explorer/model/background_job.hpp"

#include "app/explorer/model/wording.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::explorer {

void BackgroundJob::start(std::string title, Work work) {
  if (running()) throw badInput("{} is still being exported; wait for it, or cancel it", *title_);
  title_ = std::move(title);
  stop_ = {};
  progress_ = 0;
  building_ = false;
  watch_ = {};
  worker_.submit(
      [this, name = *title_, work = std::move(work), source = stop_](const std::stop_token& closing) mutable {
        const std::stop_callback onClosing(closing, [&] { source.request_stop(); });
        RenderOptions options{.stop = source.get_token()};
        options.progress = [this](double done) {
          progress_ = done;
          building_ = false;
        };
        options.building = [this] { building_ = true; };
        options.warn = [this](const std::string& message) {
          mailbox_.post([this, message] { notices_.problem(message); });
        };
        std::string message = "Export cancelled";
        bool failed = false;
        try {
          work(options);
          message = "Exported " + name;
        } catch (const std::exception& error) {
          failed = !source.stop_requested();
          if (failed) message = plainMessage(error);
        }
        mailbox_.post([this, message, failed] {
          title_.reset();
          failed_ = failed;
          failed ? notices_.problem(message) : notices_.done(message);
        });
      });
}

}  // namespace lyapunov::explorer
