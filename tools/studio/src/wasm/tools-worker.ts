import create from "emscripten/tools.js";
import { serve } from "./serve";

serve(create);
