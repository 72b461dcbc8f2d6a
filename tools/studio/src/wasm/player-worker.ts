import create from "emscripten/player.js";
import { serve } from "./serve";

serve(create);
