#pragma once

#include <memory>
#include <string>

#include "archive/result.h"

namespace pugi {
class xml_document;
}

namespace tcart::verify {

// Results as the JUnit XML that CI services display: one test case for each cart.
class JUnitReport {
 public:
  JUnitReport();
  ~JUnitReport();

  void add(const archive::Result& result);
  // Without this, a run that found no carts would look like a success.
  void add_failure(const std::string& name, const std::string& message);
  std::string finish();

 private:
  std::unique_ptr<pugi::xml_document> document_;
  archive::Tally tally_;
};

}  // namespace tcart::verify
