// What the home page, Today, a cover and a game all need.
import "./back.js";
import "./copy.js";
import "./local_time.js";
import "./offline.js";
