// What a first visit needs. The server sends it as one file, with every module that it reaches.

import "./table/page.js";
