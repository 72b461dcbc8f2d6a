#include "verify/junit.h"

#include <pugixml.hpp>
#include <sstream>

#include "io/printable.h"

namespace tcart::verify {
namespace {

using archive::Fault;
using archive::Status;

// XML has no way to hold most control codes.
void set(pugi::xml_node node, const char* name, std::string_view text) {
  node.append_attribute(name) = io::printable_line(text).c_str();
}

}  // namespace

JUnitReport::JUnitReport() : document_(std::make_unique<pugi::xml_document>()) {
  set(document_->append_child("testsuites").append_child("testsuite"), "name", "tcart verify");
}

JUnitReport::~JUnitReport() = default;

void JUnitReport::add(const archive::Result& result) {
  tally_.add(result.status);
  pugi::xml_node test = document_->first_child().first_child().append_child("testcase");
  set(test, "classname", "tcart");
  set(test, "name", result.cart);
  set(test, "file", result.cart);
  if (result.status == Status::Failed) {
    pugi::xml_node failure = test.append_child("failure");
    set(failure, "type", name_of(result.problems.front().fault));
    set(failure, "message", result.problems.front().message);
    failure.text() = io::printable(result.problems_text()).c_str();
  } else if (result.status == Status::Skipped || result.status == Status::ExpectedFailure) {
    set(test.append_child("skipped"), "message",
        result.reason.empty() ? name_of(result.status) : result.reason);
  }
}

void JUnitReport::add_failure(const std::string& name, const std::string& message) {
  add({.cart = name, .status = Status::Failed, .problems = {{Fault::Unreadable, message}}});
}

std::string JUnitReport::finish() {
  pugi::xml_node suites = document_->first_child();
  pugi::xml_node suite = suites.first_child();
  for (pugi::xml_node node : {suites, suite}) {
    node.append_attribute("tests") = tally_.total();
    node.append_attribute("failures") = tally_.count(Status::Failed);
    node.append_attribute("errors") = 0;
  }
  suite.append_attribute("skipped") =
      tally_.count(Status::Skipped) + tally_.count(Status::ExpectedFailure);
  std::ostringstream text;
  document_->save(text, "  ");
  return text.str();
}

}  // namespace tcart::verify
