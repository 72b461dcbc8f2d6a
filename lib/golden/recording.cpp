#include "golden/recording.h"

#include <algorithm>
#include <array>

namespace tcart::golden {
namespace {

constexpr size_t kPictureBudget = 6144;

// The last comes first: where a cart never clears the screen, it shows every earlier fault.
std::array<Ticks, 5> keeping_order(Ticks length) {
  return {length - 1, 0, length / 2, length / 4, 3 * length / 4};
}

Digest shortened(trace::Digest digest) { return Digest{static_cast<uint32_t>(digest)}; }

}  // namespace

Digest digest_of(const Frame& frame) { return shortened(trace::digest_of(frame)); }

trace::Trace record(const runtime::Program& program, const runtime::Settings& settings,
                    Ticks length, const std::set<Ticks>& pictures) {
  return trace::record(program, {{}, settings, length},
                       {.pictures = pictures, .keeps_events = [](Ticks) { return false; }});
}

Tracks tracks_of(const trace::Trace& trace) {
  Tracks tracks;
  for (const trace::Sample& sample : trace.samples) {
    tracks.pictures.push_back(shortened(sample.picture));
    tracks.sound.push_back(shortened(sample.sound));
    tracks.output.push_back(shortened(sample.output));
    tracks.saved.push_back(shortened(sample.saved));
  }
  return tracks;
}

bool agree(const Tracks& first, const Tracks& second) {
  return std::all_of(kTrackFields.begin(), kTrackFields.end(), [&](const TrackField& field) {
    return !first_difference(first.*field.track, second.*field.track);
  });
}

std::set<Ticks> ticks_to_keep(Ticks length) {
  const auto ticks = keeping_order(length);
  return {ticks.begin(), ticks.end()};
}

Golden make_golden(std::string_view code, const Rom& rom, const runtime::Settings& settings,
                   const trace::Trace& trace) {
  Golden golden{.conditions = conditions_of(settings),
                .tracks = tracks_of(trace),
                .code = std::string(code),
                .packed_rom = pack(rom)};
  if (trace.samples.empty()) return golden;
  std::vector<KeptPicture>& kept = golden.pictures;
  size_t spent = 0;
  for (const Ticks tick : keeping_order(golden.length())) {
    std::string packed = pack(trace.pictures.at(tick));
    const bool repeated = std::any_of(
        kept.begin(), kept.end(), [&](const KeptPicture& other) { return other.packed == packed; });
    if (repeated || (!kept.empty() && spent + packed.size() > kPictureBudget)) continue;
    spent += packed.size();
    kept.push_back({tick, std::move(packed)});
  }
  std::sort(kept.begin(), kept.end(),
            [](const KeptPicture& a, const KeptPicture& b) { return a.tick < b.tick; });
  return golden;
}

std::optional<runtime::Program> recorded_program(const Golden& golden) {
  const std::optional<Rom> rom = unpack_rom(golden.packed_rom);
  if (!rom) return std::nullopt;
  try {
    return runtime::Program(golden.code, *rom);
  } catch (const CartError&) {
    return std::nullopt;
  }
}

void extend(Golden& golden, const runtime::Settings& settings, Ticks length) {
  if (length <= golden.length()) return;
  const std::optional<runtime::Program> program = recorded_program(golden);
  if (!program) return;
  Tracks longer = tracks_of(record(*program, settings, length));
  if (longer.length() > golden.length() && agree(golden.tracks, longer)) {
    golden.tracks = std::move(longer);
  }
}

Pictures expected_pictures(const Golden& golden, const runtime::Settings& settings,
                           const std::set<Ticks>& wanted) {
  std::map<Digest, Frame> known;
  const std::optional<runtime::Program> program = recorded_program(golden);
  if (program && !wanted.empty()) {
    for (const auto& [tick, frame] : trace::pictures_at(*program, settings, wanted)) {
      known.emplace(digest_of(frame), frame);
    }
  }
  for (const KeptPicture& picture : golden.pictures) {
    if (const auto frame = unpack_frame(picture.packed)) known.emplace(digest_of(*frame), *frame);
  }
  Pictures pictures;
  for (const Ticks tick : wanted) {
    const auto found = known.find(golden.tracks.pictures.at(tick));
    if (found != known.end()) pictures.emplace(tick, found->second);
  }
  return pictures;
}

}  // namespace tcart::golden
