#include "gallery/gallery.h"

#include <fmt/core.h>

#include <memory>

#include "archive_options.h"
#include "archive_output.h"
#include "base/spelling.h"
#include "command.h"
#include "console.h"
#include "io/paths.h"

namespace tcart::cli::gallery_command {
namespace {

struct Options {
  std::optional<std::string> folder;
  std::string site;
  std::optional<std::string> title;
  ArchiveOptions archive;
};

Exit build_gallery(const Options& options) {
  const std::string folder = options.folder.value_or(default_archive());
  const archive::Archive found = open_archive({folder});
  const std::vector<archive::Entry> carts = gallery::carts_to_show(found);
  if (carts.empty()) {
    print_error(no_carts_message({folder}));
    return Exit::CartFailed;
  }
  const gallery::Gallery site{folder,
                              options.site,
                              options.title.value_or(io::absolute_path(folder).filename().string()),
                              options.archive.overrides(),
                              options.archive.jobs(),
                              options.archive.force()};
  archive::Tally tally;
  Progress progress("rendering");
  const std::filesystem::path page = site.build(carts, [&](const archive::Result& result) {
    print_result(result, false);
    tally.add(result.status);
    progress.update(tally.total(), carts.size());
  });
  print_line(fmt::format("Wrote {} with {}", page.string(),
                         counted(tally.count(archive::Status::Passed), "picture")));
  return tally.count(archive::Status::Failed) == 0 ? Exit::Success : Exit::CartFailed;
}

}  // namespace

Command define() {
  auto options = std::make_shared<Options>();
  Command command{"gallery",
                  "Build a static page of an archive's loops and code",
                  {"tcart gallery cartridges -o site  # then open site/index.html",
                   "tcart gallery carts -o public --title 'Our jam' --limit 0  # never minify"},
                  {{"folder", &options->folder,
                    "The archive (default cartridges if there is one, or else .)", "DIR"},
                   {.names = "-o,--output",
                    .target = &options->site,
                    .help = "The folder to write the page in",
                    .value_name = "SITE",
                    .required = true},
                   {"--title", &options->title, "The heading (default the folder's name)", "TEXT"}},
                  [options] { return build_gallery(*options); }};
  options->archive.declare(command, "How much to show of a cart that has no loop: 4 by default");
  return command;
}

}  // namespace tcart::cli::gallery_command
