import { after } from "node:test";
import "./edit.test";
import "./see.test";
import "./post.test";
import "./draw.test";
import "./keep.test";
import { shutDown } from "./harness";

after(shutDown);
