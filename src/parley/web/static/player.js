import "./copy.js";
import { listen } from "./live.js";
import { morphChildren, parse } from "./morph.js";

const view = document.getElementById("view");
listen("/api/player/socket", (html) => morphChildren(view, parse(html).body));
