#include "loop/choice.h"

#include <fmt/core.h>

#include "loop/clip.h"
#include "loop/marks.h"
#include "loop/replay.h"
#include "loop/steps.h"
#include "loop/survey.h"
#include "loop/tune.h"

namespace tcart::loop {
namespace {

std::string_view why_not(Method method) {
  switch (method) {
    case Method::Marked: return R"(the cart does not call extcmd("rec") and then extcmd("video"))";
    case Method::Exact: return "the cart's pictures do not repeat exactly";
    case Method::Near: return "the cart never comes near enough to where it has been";
    case Method::Once: return "the cart does not end on a still picture";
    default: return "no replay of the cart closes without a jump and stays lively";
  }
}

class Chooser {
 public:
  Chooser(const runtime::Program& program, const runtime::Settings& settings,
          const Request& request)
      : program_(program),
        settings_(settings),
        request_(request),
        seen_(survey(program, settings, request.search)) {}

  std::optional<Loop> by(Method method) const {
    if (method == Method::Marked) return marked();
    if (seen_.error) throw CartError(*seen_.error);
    const Loop& own = seen_.loop;
    const bool asked = request_.method.has_value();
    switch (method) {
      case Method::Exact:
        return own.kind == Kind::Exact && (asked || !ends_on_a_still()) ? own
                                                                        : std::optional<Loop>();
      case Method::Near: return asked || !seen_.still_from ? near() : std::nullopt;
      case Method::Replay: return asked || !seen_.still_from ? replay() : std::nullopt;
      case Method::Once: return once();
      default: return made_by(own.frames() > 1 || asked ? method : Method::Cut, own);
    }
  }

 private:
  // What the search found out about the cart itself stays, whichever stretch is shown.
  Loop made_by(Method method, Loop loop) const {
    loop.method = method;
    loop.kind = seen_.loop.kind;
    loop.ending = seen_.loop.ending;
    loop.watched = seen_.loop.watched;
    loop.work = seen_.loop.work;
    return loop;
  }

  bool ends_on_a_still() const { return seen_.still_from > request_.search.earliest + 1; }

  std::optional<Loop> marked() const {
    if (!seen_.starts_recording) return std::nullopt;
    const std::optional<Loop> loop = marked_loop(program_, settings_, request_.search);
    return loop ? made_by(Method::Marked, *loop) : loop;
  }

  std::optional<Loop> near() const {
    const Loop& own = seen_.loop;
    const int step = kTicksPerSecond / seen_.reel.fps;
    const Ticks earliest = request_.search.earliest;
    if (own.kind == Kind::Exact) return own;
    if (own.kind == Kind::Near &&
        (own.seam == 0 ||
         is_like_a_step(seen_.reel, {(own.start - earliest) / step, own.length / step}))) {
      return own;
    }
    const std::optional<Cut> cut = cut_between_scenes(seen_.reel, request_.search.longest / step);
    if (!cut) return std::nullopt;
    return made_by(Method::Near, {.start = earliest + cut->start * step,
                                  .length = cut->length * step,
                                  .fps = seen_.reel.fps,
                                  .seam = cut->seam});
  }

  std::optional<Loop> replay() const {
    const std::optional<Loop> loop = replay_loop(program_, settings_, request_, seen_);
    return loop ? made_by(Method::Replay, *loop) : loop;
  }

  std::optional<Loop> once() const {
    if (!seen_.still_from) return std::nullopt;
    const Ticks start = request_.search.earliest;
    return made_by(
        Method::Once,
        {.start = start, .length = *seen_.still_from - start + kFinalHold, .fps = seen_.loop.fps});
  }

  const runtime::Program& program_;
  const runtime::Settings& settings_;
  const Request& request_;
  Survey seen_;
};

}  // namespace

Loop choose_loop(const runtime::Program& program, const runtime::Settings& settings,
                 const Request& request) {
  if (request.length && request.method != Method::Replay) {
    const Method method = request.method.value_or(Method::Cut);
    if (method < Method::Dissolve) {
      throw InputError(fmt::format(
          "a loop by the method '{}' has a length of its own, so give none", name_of(method)));
    }
    return {.start = request.search.earliest,
            .length = *request.length,
            .fps = native_fps(program, settings),
            .method = method};
  }
  if (request.method.value_or(Method::Marked) == Method::Marked) {
    if (const std::optional<Loop> played = played_loop(program, settings, request.search))
      return *played;
  }
  const Chooser chooser(program, settings, request);
  // A dissolve always works.
  for (auto method = request.method.value_or(Method::Marked);;
       method = static_cast<Method>(static_cast<int>(method) + 1)) {
    if (const std::optional<Loop> loop = chooser.by(method)) {
      return request.with_sound && !request.length
                 ? fit_to_tune(program, settings, request.search, *loop)
                 : *loop;
    }
    if (request.method) throw NoSuchLoop(std::string(why_not(method)));
  }
}

}  // namespace tcart::loop
