#pragma once

#include <string>

#include "support/scratch_folder.h"
#include "verify/verify.h"

namespace tcart::verify {

using archive::Fault;
using archive::Status;

struct OneCart {
  test::ScratchFolder folder;
  golden::Folder goldens{folder / "golden"};

  Plan plan(const std::string& name) const {
    const std::vector<std::string> paths = {(folder / name).string()};
    archive::Archive found(paths);
    return make_plan(found, paths, goldens, {});
  }
  archive::Result check(const std::string& code, bool update = false) const {
    folder.put("a.lua", code);
    return Verifier{goldens, {}, update}.verify(plan("a.lua").tasks.at(0));
  }
  Status update(const std::string& code) const { return check(code, true).status; }
  Fault fault(const std::string& code) const { return check(code).problems.at(0).fault; }
  std::string golden() const { return folder.get("golden/a.lua.golden"); }
};

}  // namespace tcart::verify
