#include "run_options.h"

#include "console.h"
#include "io/input.h"

namespace tcart::cli {
namespace {

constexpr size_t kLongestInputScript = size_t{4} << 20;

}  // namespace

void RunOptions::add_to(std::vector<Option>& options) {
  options.insert(options.end(),
                 {{"--seed", &seed, "Seed for rnd(), as srand() takes it (default: 0)", "N"},
                  {"--input", &input, "Script of buttons and mouse movements", "FILE"},
                  {"--date", &date,
                   "Date and time at the start, for stat() (default: 2000-01-01T00:00:00)", "DATE"},
                  {"--cpu",
                   &cpu,
                   "'unlimited' lets an overloaded cart keep its frame rate",
                   "MODE",
                   {"pico8", "unlimited"}},
                  {"--engine",
                   &engine,
                   "Engine to run on; all give the same result",
                   "NAME",
                   {"auto", "lua", "fast", "bytecode"}}});
}

runtime::Settings RunOptions::settings(runtime::Settings base) const {
  using runtime::Engine;
  if (seed) base.seed = runtime::parse_seed(*seed);
  if (date) base.date = runtime::parse_date(*date);
  if (input)
    base.input = runtime::parse_input_script(io::read_file(*input, kLongestInputScript), *input);
  if (cpu) base.cpu = cpu == "unlimited" ? runtime::Cpu::Unlimited : runtime::Cpu::Pico8;
  if (engine)
    base.engine = engine == "lua"        ? Engine::Lua
                  : engine == "fast"     ? Engine::Fast
                  : engine == "bytecode" ? Engine::Bytecode
                                         : Engine::Auto;
  return base;
}

Option cart_argument(std::string& path) {
  return {.names = "cart",
          .target = &path,
          .help = "A .lua, .p8 or .p8.png file, an Education Edition link, or - for standard input",
          .value_name = "CART",
          .required = true};
}

std::optional<runtime::Program> compile_or_report(const Cart& cart) {
  try {
    return runtime::Program(cart.code, cart.rom);
  } catch (const CartError& error) {
    print_diagnostic(describe(cart, error.diagnostic()));
    return std::nullopt;
  }
}

Exit report(const Cart& cart, const runtime::Outcome& outcome) {
  if (!outcome.error) return Exit::Success;
  print_diagnostic(describe(cart, *outcome.error));
  return Exit::CartFailed;
}

}  // namespace tcart::cli
