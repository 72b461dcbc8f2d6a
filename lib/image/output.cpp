#include "image/output.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <system_error>
#include <utility>

#include "base/diagnostic.h"
#include "image/parallel_writer.h"
#include "image/png.h"
#include "io/input.h"
#include "io/output.h"
#include "io/output_folder.h"
#include "os/files.h"

namespace tcart::image {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 7> kFormatNames = {"gif", "png", "apng", "webp",
                                                          "mp4", "wav", "rgb"};
constexpr std::array kFormatKinds = {io::FileKind::Gif,  io::FileKind::Png, io::FileKind::Png,
                                     io::FileKind::Webp, io::FileKind::Mp4, io::FileKind::Wav,
                                     io::FileKind::Rgb};
static_assert(kFormatKinds.size() == kFormatNames.size());
constexpr size_t kLeastDigits = 4;

bool names_folder(const fs::path& path) {
  std::error_code ignored;
  return !path.has_filename() || fs::is_directory(path, ignored);
}

io::Output named_file(const Destination& destination) {
  return {destination.path, kFormatKinds[static_cast<size_t>(destination.format)],
          destination.force};
}

// The job is known by its first file, however the pattern was spelled.
io::OutputFolder folder_of_frames(const Destination& destination) {
  const fs::path first = numbered_path(destination.path, 0, 2);
  return {first.has_parent_path() ? first.parent_path() : ".",
          "frames from " + first.filename().string(), destination.force};
}

class PngStream final : public ParallelWriter<std::string> {
 public:
  PngStream(ByteSink sink, const AnimationSettings& settings)
      : ParallelWriter(settings), sink_(std::move(sink)) {}

 private:
  std::string encode(const Picture*, const Picture& picture) const override {
    return encode_png(picture, settings_.scale);
  }
  void write(int, const std::string& png) override { sink_(png); }
  void close() override {}

  ByteSink sink_;
};

class SingleFile final : public AnimationWriter {
 public:
  SingleFile(const Destination& destination, const AnimationSettings& settings, int count)
      : file_(named_file(destination)),
        writer_(stream_writer(
            destination.format, [this](std::string_view bytes) { file_.write(bytes); }, settings,
            count)) {}

  void add(PictureView picture) override { writer_->add(picture); }
  void finish() override {
    writer_->finish();
    file_.commit();
  }

 private:
  io::OutputFile file_;
  std::unique_ptr<AnimationWriter> writer_;
};

class OwnFile final : public AnimationWriter {
 public:
  OwnFile(const Destination& destination, const AnimationSettings& settings, int count)
      : name_(destination.path.generic_string()),
        folder_(".", "render " + name_, destination.force),
        writer_(stream_writer(
            destination.format, [this](std::string_view bytes) { bytes_ += bytes; }, settings,
            count)) {
    folder_.check(name_);
  }

  void add(PictureView picture) override { writer_->add(picture); }
  void finish() override {
    writer_->finish();
    folder_.add(name_, bytes_);
    folder_.commit();
  }

 private:
  std::string name_;
  io::OutputFolder folder_;
  std::string bytes_;
  std::unique_ptr<AnimationWriter> writer_;
};

class NumberedFiles final : public AnimationWriter {
 public:
  NumberedFiles(const Destination& destination, const AnimationSettings& settings, int count)
      : destination_(destination),
        count_(count),
        folder_(folder_of_frames(destination)),
        writer_([this](std::string_view png) { keep(png); }, settings) {
    if (!names_folder(destination.path)) io::check(named_file(destination));
  }

  void add(PictureView picture) override { writer_.add(picture); }
  void finish() override {
    writer_.finish();
    if (!lone_picture_.empty()) {
      io::make_folder(destination_.path.parent_path());
      io::write_file(named_file(destination_), lone_picture_);
    }
    folder_.commit();
  }

 private:
  void keep(std::string_view png) {
    const fs::path path = numbered_path(destination_.path, kept_++, count_);
    if (path == destination_.path) {
      lone_picture_ = png;
    } else {
      folder_.add(path.filename().string(), png);
    }
  }

  Destination destination_;
  int count_;
  int kept_ = 0;
  std::string lone_picture_;  // It has the very name that the user gave.
  io::OutputFolder folder_;
  PngStream writer_;
};

}  // namespace

std::vector<std::string> format_names() { return {kFormatNames.begin(), kFormatNames.end()}; }

std::string_view name_of(Format format) { return kFormatNames[static_cast<size_t>(format)]; }

std::optional<Format> format_named(std::string_view name) {
  const auto found = std::find(kFormatNames.begin(), kFormatNames.end(), name);
  if (found == kFormatNames.end()) return std::nullopt;
  return static_cast<Format>(found - kFormatNames.begin());
}

std::optional<Format> format_of(const fs::path& path) {
  if (io::is_standard_stream(path)) return Format::Gif;
  std::string extension = path.extension().string();
  if (extension.empty()) return names_folder(path) ? std::optional(Format::Png) : std::nullopt;
  for (char& letter : extension) letter = std::tolower(static_cast<unsigned char>(letter));
  return format_named(extension.substr(1));
}

bool Destination::is_numbered() const {
  return format == Format::Png && !io::is_standard_stream(path) && !os::is_stream(path);
}

fs::path numbered_path(const fs::path& path, int index, int count) {
  const size_t digits = std::max(kLeastDigits, std::to_string(count - 1).size());
  if (names_folder(path)) return path / fmt::format("{:0{}}.png", index, digits);

  std::string name = path.filename().string();
  const size_t mark = name.rfind('%');
  const size_t letter = mark == std::string::npos ? mark : name.find('d', mark);
  const std::string width =
      letter == std::string::npos ? "?" : name.substr(mark + 1, letter - mark - 1);
  if (width.size() <= 2 && width.find_first_not_of("0123456789") == std::string::npos) {
    name.replace(mark, letter - mark + 1, fmt::format("{:0{}}", index, std::stoi("0" + width)));
  } else if (count > 1 && !path.has_extension()) {
    return path / fmt::format("{:0{}}.png", index, digits);
  } else if (count > 1) {
    name.insert(path.stem().string().size(), fmt::format("-{:0{}}", index, digits));
  }
  return path.parent_path() / name;
}

std::unique_ptr<AnimationWriter> file_writer(const Destination& destination,
                                             const AnimationSettings& settings, int count) {
  if (destination.is_numbered()) {
    return std::make_unique<NumberedFiles>(destination, settings, count);
  }
  if (destination.named_by_tcart) return std::make_unique<OwnFile>(destination, settings, count);
  return std::make_unique<SingleFile>(destination, settings, count);
}

std::unique_ptr<AnimationWriter> stream_writer(Format format, ByteSink sink,
                                               const AnimationSettings& settings, int count) {
  switch (format) {
    case Format::Gif: return gif_writer(std::move(sink), settings);
    case Format::Png: return std::make_unique<PngStream>(std::move(sink), settings);
    case Format::Apng: return apng_writer(std::move(sink), settings, count);
    case Format::Webp: return webp_writer(std::move(sink), settings);
    case Format::Mp4: return mp4_writer(std::move(sink), settings);
    case Format::Wav: return wav_writer(std::move(sink), settings);
    case Format::Rgb: break;
  }
  return rgb_writer(std::move(sink), settings);
}

}  // namespace tcart::image
