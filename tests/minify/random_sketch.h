#pragma once

#include <initializer_list>
#include <random>
#include <string>
#include <string_view>

#include "base/p8scii.h"

namespace tcart::minify::testing {

// Writes carts that only draw, full of palettes, offsets, tables and curves. Many of them loop, and
// some change their ways long after a test has stopped looking.
class SketchWriter {
 public:
  explicit SketchWriter(uint32_t seed) : random_(seed) {}

  std::string write() {
    expand(pick({"n=0 ", "n=1 ", "n=.5 ", "n=7 "}));
    expand("O O ");
    const bool callback = below(4) == 0;
    expand(callback ? "function _draw() " : "::_:: ");
    expand(pick({"cls() ", "cls(J) ", "cls() ", "cls(J) srand() ", "cls(1) srand(J) ", ""}));
    expand(pick({"n+=1 ", "n+=.25 ", "n=(n+1)%12 ", "n+=.01 ", "n=t() ", "n+=1 if(n>9)n=0\n", ""}));
    expand("S S ");
    expand(callback ? "end" : "flip() goto _");
    return from_utf8(out_);
  }

 private:
  using Choices = std::initializer_list<std::string_view>;

  size_t below(size_t bound) { return random_() % bound; }
  std::string_view pick(Choices choices) { return choices.begin()[below(choices.size())]; }

  // O is a setting, S a statement and D one that draws by the counter i. X is a coordinate, A an
  // angle, C a colour, F a function of i with few values, J a small number and Q a late event.
  static Choices choices_for(char letter) {
    static const Choices settings = {"",
                                     "",
                                     "",
                                     "cls(J) ",
                                     "camera(-64,-64) ",
                                     "camera(J,-9) ",
                                     "pal({J,J,J,J,J},1) ",
                                     "pal({[0]=0,J,J,3},1) ",
                                     "pal(J,J) ",
                                     "fillp(0x5a5a) ",
                                     "fillp() ",
                                     "clip() ",
                                     "palt(0,false) ",
                                     "poke(0x5f2c,7) ",
                                     "srand(J) ",
                                     "cls() print('hi') ",
                                     "⬅️+=1 pset(⬅️+9,9,J) "};
    static const Choices statements = {"for i=0,7 do D end ",
                                       "for i=1,5 do D D end ",
                                       "for i=-2,9 do D end ",
                                       "for i=0,20,4 do D end ",
                                       "for i=0,3 do D end for i=0,3 do D end ",
                                       "for i=0,11 do x=X y=X if(i>0)line(p,q,x,y,C)\np=x q=y end ",
                                       "u=J v=J for i=0,4 do x=X y=X line(x,y,u,v,C) u=x v=y end ",
                                       "print('ab',J,J,J) print('c★',J,J,J) ",
                                       "rectfill(0,100,127,127,J) ",
                                       "if(Q)circfill(64,64,9,J)\n",
                                       "O "};
    static const Choices drawings = {"pset(X,X,C) ",      "circfill(X,X,F,C) ",
                                     "line(X,X,X,X,C) ",  "rectfill(X,X,X,X,C) ",
                                     "circ(X,X,3) ",      "x=X y=X oval(x-3,y-F,x+3,y+2,C) ",
                                     "print('o',X,X,C) ", "c=C pset(X,X,c) circ(X,X,2,c+1) ",
                                     "i%=3 pset(X,X,C) "};
    static const Choices coordinates = {"64+sin(A)*30", "cos(A)*i*4.1+64",  "64+i*7",
                                        "64+F*5",       "i/4*9+n%8/4+64",   "64+i*9+t()*6%12",
                                        "64+rnd(40)",   "64+min(t()/99,3)", "i*8000+64",
                                        "64",           "64+n/700"};
    static const Choices angles = {"t()/4+i/8", "t()+i*.1", "n/16+i/7", "i/9", "t()*.3", "t()/2"};
    static const Choices colours = {"J",
                                    "J",
                                    "8+i%4",
                                    "i%3+1",
                                    "F",
                                    "({7,9,12})[i%3+1]",
                                    "ord('<>7',i%4)",
                                    "i%2>0 and J or J",
                                    "8+t()*2%4",
                                    "max(pget(i,9)-1)",
                                    "1+i+n"};
    static const Choices functions = {"(i%2*6-3)", "(i\\2*2+i%2)", "(i<3 and 2 or 7)", "abs(3-i%6)",
                                      "(i*i%5+1)", "flr(4-i/99)",  "(i&4)+8"};
    static const Choices numbers = {"0", "1",  "2",  "3",  "6",  "7",
                                    "8", "10", "12", "15", "20", "129"};
    static const Choices events = {"t()>70",          "t()%64>63", "n>2500",   "rnd()<.0005",
                                   "sin(t()/900)>.5", "n<0",       "t()*500<0"};
    switch (letter) {
      case 'O': return settings;
      case 'S': return statements;
      case 'D': return drawings;
      case 'X': return coordinates;
      case 'A': return angles;
      case 'C': return colours;
      case 'F': return functions;
      case 'J': return numbers;
      case 'Q': return events;
      default: return {};
    }
  }

  void expand(std::string_view pattern) {
    for (const char letter : pattern) {
      const Choices choices = choices_for(letter);
      if (choices.size() == 0) {
        out_ += letter;
      } else {
        expand(pick(choices));
      }
    }
  }

  std::mt19937 random_;
  std::string out_;
};

inline std::string random_sketch(uint32_t seed) { return SketchWriter(seed).write(); }

}  // namespace tcart::minify::testing
