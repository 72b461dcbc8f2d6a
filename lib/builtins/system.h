#pragma once

#include "builtins/call.h"

// Time, input, types, the log and the rest of the console.
namespace tcart::builtins {

void type(Call& call);
void tostr(Call& call);
void tostring(Call& call);
void assert_true(Call& call);
void printh(Call& call);
void wrapped_print(Call& call);
void t(Call& call);
void stat(Call& call);
void btn(Call& call);
void btnp(Call& call);
void flip(Call& call);
void yield(Call& call);
void holdframe(Call& call);
void set_fps(Call& call);
void set_mainloop_exists(Call& call);
void update_buttons(Call& call);
void mark_cpu(Call& call);
void update_framerate(Call& call);
void run(Call& call);
void load(Call& call);
void map_display(Call& call);
void stop(Call& call);
void extcmd(Call& call);
void menuitem(Call& call);
void trace(Call& call);
void do_nothing(Call& call);

}  // namespace tcart::builtins
