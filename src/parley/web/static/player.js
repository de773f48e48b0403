import { listen } from "./live.js";
import { morphChildren, parse } from "./morph.js";

listen("/api/player/events", "view", (html) => morphChildren(document.getElementById("view"), parse(html).body));
