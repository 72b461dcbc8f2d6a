#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/tree/import.h"
#include "minify/minify.h"
#include "minify/search.h"
#include "platforms/platform.h"
#include "runtime/runtime.h"

namespace tcart::minify {

using namespace analysis;

// A cart as parsed, and what it is to be shortened for.
struct Job {
  syntax::Block program;
  KeepMarks marks;
  platforms::Platform platform;
  const Options& options;
};

// One attempt at shortening a cart.
class Draft {
 public:
  // With `same_cycles`, no variable is renamed that would then cost more or less to reach.
  // `annotate` gives the same program with marks on its nodes.
  Draft(const Job& job, bool same_cycles, const std::function<Tree(const Facts&)>& annotate = {});

  // Of the cart as written.
  const Facts& source() const { return *source_facts_; }

  // Shortens it as far as the policy and the job's effort go.
  void shorten(Policy policy);
  // These need shorten() to have run.
  // Shortens a cart that loops further, by trying changes on the whole loop. Gives whether it did.
  bool guess(const Rom& rom);
  Search& search() { return *search_; }
  const Facts& facts() const { return search_ ? search_->facts() : *source_facts_; }

  std::string text() const { return text_of(facts(), search_ ? search_->wishes() : NameWishes{}); }
  int length_of(const std::string& code) const {
    return platforms::code_length(job_.platform, code);
  }
  bool uses(Assurance assurance) const;
  // What made `code` from the program as laid out by the printer alone.
  std::vector<Rewrite> rewrites(int laid_out_length, const std::string& code) const;
  std::vector<Portion> portions(const std::string& code) const;

 private:
  std::string text_of(const Facts& version, const NameWishes& wishes) const;
  bool compresses() const { return job_.platform == platforms::Platform::Bytes; }
  static void compress(Search& search, Visits budget);
  void explore(Search& search, Visits budget) const;
  bool is_hopeless() const;
  bool is_done(const Search& search) const;
  void report(std::string_view stage) const;

  const Job& job_;
  std::unique_ptr<Symbols> symbols_;
  Tree source_;
  std::unique_ptr<Facts> source_facts_;
  std::unique_ptr<Search> search_;
  int renamed_length_ = 0;
};

std::string write_out(const Facts& facts, const NameWishes& wishes = {},
                      bool quote_long_keys = false);
// There is no program if PICO-8 would reject it.
std::optional<runtime::Program> compile(const Facts& facts, const Rom& rom);

}  // namespace tcart::minify
