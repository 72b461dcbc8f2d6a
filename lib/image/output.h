#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "image/animation.h"

// Animations as files on disk.
namespace tcart::image {

enum class Format { Gif, Png, Apng, Webp, Mp4, Wav, Rgb };

constexpr bool has_sound(Format format) { return format == Format::Mp4 || format == Format::Wav; }

// The names are also the usual extensions.
std::vector<std::string> format_names();
std::string_view name_of(Format format);
std::optional<Format> format_named(std::string_view name);

// The format that a path suggests: by its extension, GIF for "-", and PNG for a folder.
std::optional<Format> format_of(const std::filesystem::path& path);

struct Destination {
  std::filesystem::path path;  // Or "-" for standard output.
  Format format = Format::Gif;
  bool force = false;           // Replace anything but an input.
  bool named_by_tcart = false;  // Then it replaces only what tcart wrote, whatever its kind.

  // PNG pictures get a file each, unless they go to a pipe or a device.
  bool is_numbered() const;
};

// Where picture `index` of `count` goes as a PNG: a name with %d or %04d is filled in, a folder
// gets 0000.png, and a.png becomes a-0000.png unless there is only one picture.
std::filesystem::path numbered_path(const std::filesystem::path& path, int index, int count);

// Writes exactly `count` pictures. No file appears or changes before finish().
std::unique_ptr<AnimationWriter> file_writer(const Destination& destination,
                                             const AnimationSettings& settings, int count);

std::unique_ptr<AnimationWriter> stream_writer(Format format, ByteSink sink,
                                               const AnimationSettings& settings, int count);

}  // namespace tcart::image
