// What a first visit needs. The server sends it as one file, with every module that it reaches.

import "./start.js";
import "./table/page.js";
