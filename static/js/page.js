// What a game needs, and so do the pages that lead to one.
import "./back.js";
import "./copy.js";
import "./local_time.js";
import "./offline.js";
import "./shared_device.js";
