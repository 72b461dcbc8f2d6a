#include "verify/differences.h"

#include <fmt/core.h>

#include <algorithm>

#include "golden/recording.h"

namespace tcart::verify {
namespace {

using archive::Fault;
using archive::Mismatch;
using archive::Problem;
using runtime::Ticks;
using trace::Moment;

constexpr std::string_view kTcartChanged =
    "the recorded code does something else too, so tcart itself has changed";

Mismatch find_mismatch(const golden::Golden& expected, const Run& run) {
  const Ticks length = std::min(expected.length(), run.tracks.length());
  const auto is_wrong = [&](Ticks tick) {
    return tick < length && expected.tracks.pictures[tick] != run.tracks.pictures[tick];
  };
  Mismatch mismatch;
  mismatch.length = length;
  mismatch.frames = Moment{length - 1, run.fps}.frame() + 1;
  for (Ticks tick = 0, counted_frame = -1; tick < length; ++tick) {
    const Moment moment{tick, run.fps};
    if (!is_wrong(tick) || moment.frame() == counted_frame) continue;
    if (mismatch.wrong_frames++ == 0) mismatch.first = moment;
    counted_frame = moment.frame();
  }

  golden::Pictures known = golden::expected_pictures(expected, run.settings, {mismatch.first.tick});
  for (const golden::KeptPicture& kept : expected.pictures) {
    if (!known.empty() || !is_wrong(kept.tick)) continue;
    if (const auto frame = golden::unpack_frame(kept.packed)) known.emplace(kept.tick, *frame);
  }
  for (const auto& [tick, frame] : known) {
    mismatch.shown = {tick, run.fps};
    mismatch.pixels = image::compare_pixels(
        frame, trace::pictures_at(run.program, run.settings, {tick}).at(tick));
  }
  return mismatch;
}

Problem frames_problem(const Mismatch& mismatch) {
  std::string message = fmt::format("{} is the first wrong one ({} of {} differ)",
                                    mismatch.first.text(), mismatch.wrong_frames, mismatch.frames);
  if (mismatch.pixels && mismatch.shown.tick == mismatch.first.tick) {
    return {Fault::Frames, message, mismatch.pixels->text()};
  }
  return {Fault::Frames, message,
          fmt::format("{}\n{}", kTcartChanged,
                      mismatch.pixels
                          ? fmt::format("in {}, {}", mismatch.shown.text(), mismatch.pixels->text())
                          : "the golden file keeps no picture of a wrong frame")};
}

trace::Trace events_at(const runtime::Program& program, const runtime::Settings& settings,
                       Ticks tick) {
  return trace::record(program, {{}, settings, tick + 1},
                       {.keeps_events = [tick](Ticks at) { return at == tick; }});
}

std::string event_text(const std::vector<trace::Event>& events, size_t index) {
  constexpr size_t kMostShown = 200;
  if (index >= events.size()) return index == 0 ? "nothing" : "nothing more";
  const trace::Event& event = events[index];
  const std::string text =
      to_utf8(event.text.substr(0, kMostShown)) + (event.text.size() > kMostShown ? "..." : "");
  return event.kind == trace::Event::Kind::Printed ? fmt::format("printh(\"{}\")", text) : text;
}

std::string contrast_output(const golden::Golden& expected, const Run& run, Ticks tick) {
  const std::optional<runtime::Program> recorded = golden::recorded_program(expected);
  const trace::Trace then = recorded ? events_at(*recorded, run.settings, tick) : trace::Trace();
  if (then.length() <= tick ||
      golden::tracks_of(then).output[tick] != expected.tracks.output[tick]) {
    return std::string(kTcartChanged);
  }
  const std::vector<trace::Event> now = events_at(run.program, run.settings, tick).events;
  const auto same = [](const trace::Event& a, const trace::Event& b) {
    return a.kind == b.kind && a.text == b.text;
  };
  const size_t index =
      std::mismatch(now.begin(), now.end(), then.events.begin(), then.events.end(), same).first -
      now.begin();
  return fmt::format("expected {}, got {}", event_text(then.events, index), event_text(now, index));
}

std::string_view contrast_sound(golden::Digest expected, golden::Digest actual) {
  if (expected == golden::Digest{}) return "expected silence";
  return actual == golden::Digest{} ? "expected a sound, got silence" : "";
}

}  // namespace

void explain_differences(const golden::Golden& expected, const Run& run, archive::Result& result) {
  const golden::Tracks& wanted = expected.tracks;
  const auto add = [&](Fault fault, std::string_view what, Ticks tick, std::string_view detail) {
    result.problems.push_back(
        {fault, fmt::format("{} differs from {}", what, Moment{tick, run.fps}.text()),
         std::string(detail)});
  };
  if (golden::first_difference(wanted.pictures, run.tracks.pictures)) {
    result.problems.push_back(
        frames_problem(result.mismatch.emplace(find_mismatch(expected, run))));
  }
  if (const auto tick = golden::first_difference(wanted.sound, run.tracks.sound)) {
    add(Fault::Sound, "the sound", *tick,
        contrast_sound(wanted.sound[*tick], run.tracks.sound[*tick]));
  }
  if (const auto tick = golden::first_difference(wanted.output, run.tracks.output)) {
    add(Fault::Output, "the output", *tick, contrast_output(expected, run, *tick));
  }
  if (const auto tick = golden::first_difference(wanted.saved, run.tracks.saved)) {
    add(Fault::SavedData, "the saved data", *tick, "");
  }
}

}  // namespace tcart::verify
