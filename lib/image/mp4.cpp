#include <fmt/core.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "base/diagnostic.h"
#include "image/animation.h"
#include "io/temporary.h"
#include "os/subprocess.h"
#include "sound/wav.h"

namespace tcart::image {
namespace {

class ScratchFile : public io::TemporaryFile {
 public:
  ScratchFile() : TemporaryFile(std::filesystem::temp_directory_path()) { close(); }
};

std::vector<std::string> ffmpeg_command(const AnimationSettings& settings, const std::string& sound,
                                        const std::string& output) {
  const Size size = scaled(settings.size, settings.scale);
  // Colours are converted before scaling, and thinned to 4:2:0 after it. At an even scale each
  // chroma sample then lies inside one pixel of the picture, and edges stay sharp.
  const std::string filters = fmt::format(
      "scale=out_color_matrix=bt709:out_range=tv,format=yuv444p,"
      "scale={}:{}:flags=neighbor,format=yuv420p",
      size.width, size.height);
  // clang-format off
  std::vector<std::string> words = {
          "ffmpeg", "-v", "error", "-nostdin", "-y",
          "-f", "rawvideo", "-pixel_format", "rgb24", "-framerate", std::to_string(settings.fps),
          "-video_size", fmt::format("{}x{}", settings.size.width, settings.size.height),
          "-i", "pipe:0"};
  if (!settings.sound.empty()) {
    words.insert(words.end(), {"-f", "wav", "-i", "file:" + sound,
                               "-c:a", "aac", "-ar", "44100", "-b:a", "128k"});
  }
  words.insert(words.end(), {
          "-vf", filters,
          "-c:v", "libx264", "-preset", settings.hurried ? "ultrafast" : "veryfast", "-crf", "16",
          "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
          "-color_range", "tv", "-movflags", "+faststart", "-f", "mp4", "file:" + output});
  // clang-format on
  return words;
}

// Gives the file's name.
std::string store_sound(std::span<const int16_t> samples, const ScratchFile& scratch) {
  std::ofstream file(scratch.path(), std::ios::binary);
  if (!(file << sound::wav_header(samples.size()) << sound::bytes_of(samples) << std::flush)) {
    throw InputError(fmt::format("cannot write the sound to {}", scratch.path().string()));
  }
  return scratch.path().string();
}

os::Subprocess start_ffmpeg(std::vector<std::string> words, const std::filesystem::path& log) {
  try {
    return os::Subprocess(std::move(words), log);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::no_such_file_or_directory) throw NoFfmpeg();
    throw InputError(fmt::format("cannot start ffmpeg: {}", error.code().message()));
  }
}

// ffmpeg goes back to put the index at the front of the file, so it cannot write to the sink.
class Mp4Writer final : public AnimationWriter {
 public:
  Mp4Writer(ByteSink sink, const AnimationSettings& settings)
      : sink_(std::move(sink)),
        ffmpeg_(start_ffmpeg(
            ffmpeg_command(settings, store_sound(settings.sound, sound_), video_.path().string()),
            log_.path())) {}

  void add(PictureView picture) override {
    rgb_.clear();
    append_rgb(rgb_, picture, 1);
    if (ffmpeg_.write(rgb_)) return;
    ffmpeg_.finish();
    fail();
  }

  void finish() override {
    if (!ffmpeg_.finish() || std::filesystem::is_empty(video_.path())) fail();
    std::ifstream file(video_.path(), std::ios::binary);
    std::array<char, 1 << 16> block{};
    while (file.read(block.data(), block.size()).gcount() > 0) {
      sink_({block.data(), static_cast<size_t>(file.gcount())});
    }
    if (!file.eof()) throw InputError("cannot read the video that ffmpeg wrote");
  }

 private:
  [[noreturn]] void fail() const {
    std::string complaint;
    std::getline(std::ifstream(log_.path()), complaint);
    throw InputError(
        fmt::format("ffmpeg failed: {}", complaint.empty() ? "it gave no reason" : complaint));
  }

  ByteSink sink_;
  ScratchFile video_;
  ScratchFile sound_;
  ScratchFile log_;
  os::Subprocess ffmpeg_;
  std::string rgb_;
};

}  // namespace

std::unique_ptr<AnimationWriter> mp4_writer(ByteSink sink, const AnimationSettings& settings) {
  return std::make_unique<Mp4Writer>(std::move(sink), settings);
}

}  // namespace tcart::image
