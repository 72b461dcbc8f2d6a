#pragma once

#include <map>
#include <optional>
#include <set>
#include <string_view>

#include "golden/golden.h"
#include "trace/trace.h"

// Between traces and golden files.
namespace tcart::golden {

using Pictures = std::map<Ticks, Frame>;

Digest digest_of(const Frame& frame);

// A trace whose size does not depend on how much the cart prints.
trace::Trace record(const runtime::Program& program, const runtime::Settings& settings,
                    Ticks length, const std::set<Ticks>& pictures = {});

Tracks tracks_of(const trace::Trace& trace);

// Whether they agree on every tick of every track that both have.
bool agree(const Tracks& first, const Tracks& second);

// The pictures that make_golden() chooses from.
std::set<Ticks> ticks_to_keep(Ticks length);
Golden make_golden(std::string_view code, const Rom& rom, const runtime::Settings& settings,
                   const trace::Trace& trace);

// Nothing if this tcart rejects it.
std::optional<runtime::Program> recorded_program(const Golden& golden);

// Lengthens the tracks by running the recorded code, if that still gives what was recorded.
void extend(Golden& golden, const runtime::Settings& settings, Ticks length);

// Those of the wanted pictures that the golden file can still give.
Pictures expected_pictures(const Golden& golden, const runtime::Settings& settings,
                           const std::set<Ticks>& wanted);

}  // namespace tcart::golden
