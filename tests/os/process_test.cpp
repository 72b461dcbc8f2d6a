#include <system_error>
#include <thread>

#include "os/background_job.h"
#include "os/subprocess.h"
#include "support/catch.h"
#include "support/scratch_folder.h"

namespace tcart::os {

TEST_CASE("a subprocess reads what is written, and prints to its log") {
  const test::ScratchFolder folder;
  Subprocess copier({"cat"}, folder.put("log", ""));
  CHECK(copier.write("one "));
  CHECK(copier.offer("two") == 3);
  CHECK(copier.finish());
  CHECK(folder.get("log") == "one two");
  CHECK_FALSE(Subprocess({"false"}).finish());
  CHECK_THROWS_AS(Subprocess({"tcart-no-such-program"}), std::system_error);
}

TEST_CASE("an offer does not wait for a subprocess that is not reading") {
  Subprocess sleeper({"sleep", "600"});
  const std::string bytes(size_t{8} << 20, 'x');
  CHECK(sleeper.offer(bytes) < bytes.size());
}

TEST_CASE("a background job reports its latest line, and can be dropped") {
  using namespace std::chrono_literals;
  BackgroundJob job([](const BackgroundJob::Report& report) {
    for (report("first");; std::this_thread::sleep_for(5ms)) report("second");
  });
  for (int i = 0; i < 6000 && job.latest() != "second"; ++i) std::this_thread::sleep_for(5ms);
  CHECK(job.latest() == "second");
}

}  // namespace tcart::os
